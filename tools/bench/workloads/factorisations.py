"""Factorises random symmetric matrices, and prints their mean spectral edge (about 1)."""

import numpy as np
from scipy.linalg import lapack

REPEATS = 90
SIZES = range(20, 201, 12)

random = np.random.default_rng(4)
edges = 0.0
for n in list(SIZES) * REPEATS:
    square = random.normal(size=(n, n))
    matrix = np.asfortranarray(square + square.T)
    for _ in range(8):
        lapack.dgetrf(matrix)
    for _ in range(2):
        lapack.dgeqrf(matrix, lwork=64 * n)
    eigenvalues = lapack.dsyevd(matrix)[0]
    edges += eigenvalues[-1] / (8 * n) ** 0.5
print(edges / REPEATS / len(SIZES))
