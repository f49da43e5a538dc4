"""Evolves three-qubit density matrices under gates and dephasing, and prints their mean purity."""

import numpy as np

SYSTEMS, LEVELS, STEPS, DEPHASING = 500, 8, 5000, 1e-4
SHAPE = (SYSTEMS, LEVELS, LEVELS)

random = np.random.default_rng(3)
noise = random.normal(size=SHAPE) + 1j * random.normal(size=SHAPE)
energies, basis = np.linalg.eigh(noise + noise.conj().transpose(0, 2, 1))
gate = (basis * np.exp(-0.01j * energies)[:, None]) @ basis.conj().transpose(0, 2, 1)
adjoint = gate.conj().transpose(0, 2, 1)
damping = np.full((LEVELS, LEVELS), 1 - DEPHASING) + DEPHASING * np.eye(LEVELS)

density = np.zeros(SHAPE, complex)
density[:, 0, 0] = 1
for _ in range(STEPS):
    density = gate @ density @ adjoint
    density *= damping
print(np.einsum("nij,nji->", density, density).real / SYSTEMS)
