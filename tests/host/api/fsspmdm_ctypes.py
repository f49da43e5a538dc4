"""Loads the fixed sparse operators by name, with the argument types that PyFR declares."""
import sys
from ctypes import CDLL, byref, c_double, c_float, c_int, c_void_p, cast

import numpy as np

xsmm = CDLL(sys.argv[1])
xsmm.libxsmm_fsspmdm_create.restype = c_void_p
xsmm.libxsmm_fsspmdm_create.argtypes = [c_int] * 7 + [c_void_p] * 3 + [c_int, c_void_p]
xsmm.libxsmm_fsspmdm_execute.argtypes = [c_void_p] * 3
xsmm.libxsmm_fsspmdm_destroy.argtypes = [c_void_p]
random = np.random.default_rng(1)
M, K = 96, 64

xsmm.libxsmm_init()
for datatype, real in enumerate([c_double, c_float]):
    for n, beta, density in [(40, 0, 0.06), (80, 1, 0.3), (1003, 0, 1)]:
        a = (random.normal(size=(M, K)) * (random.random((M, K)) < density)).astype(real)
        b, c = random.normal(size=(K, n)).astype(real), random.normal(size=(M, n)).astype(real)
        expected = -1.5 * a.astype(float) @ b + beta * c
        handle = xsmm.libxsmm_fsspmdm_create(
            datatype, M, n, K, K, n, n, byref(real(-1.5)), byref(real(beta)), a.ctypes.data,
            not beta, cast(xsmm.libxsmm_timer_tick, c_void_p))
        xsmm.libxsmm_finalize()  # Python may collect the library's owner before the handles'.
        xsmm.libxsmm_fsspmdm_execute(handle, b.ctypes.data, c.ctypes.data)
        xsmm.libxsmm_fsspmdm_destroy(handle)
        assert abs(c - expected).max() < 500 * np.finfo(c.dtype).eps, (real, n)
print("ok: operators through ctypes")
