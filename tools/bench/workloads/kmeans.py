"""Clusters random points from several starts, and prints the least inertia per point."""

import numpy as np
from sklearn.cluster import KMeans

POINTS, FEATURES, CLUSTERS, STARTS = 100_000, 16, 24, 4

points = np.random.default_rng(5).normal(size=(POINTS, FEATURES))
fits = (KMeans(CLUSTERS, init=centres, n_init=1, max_iter=200, tol=0).fit(points)
        for centres in np.split(points[:STARTS * CLUSTERS], STARTS))
print(min(fit.inertia_ for fit in fits) / POINTS)
