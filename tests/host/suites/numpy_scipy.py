"""Integer products, which use no BLAS, are the reference."""
import ctypes

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg
from scipy.linalg import cython_blas

random = np.random.default_rng(1)


def check_products(m: int, n: int, k: int) -> None:
    a = random.integers(-3, 4, (m, k))
    b = random.integers(-3, 4, (k, n))
    for kind in "dfDF":
        x, y = a.astype(kind), b.astype(kind)
        gemm = linalg.get_blas_funcs("gemm", (x, y))
        assert_array_equal(x @ y, a @ b)
        assert_array_equal(np.asfortranarray(x) @ y, a @ b)
        assert_array_equal(x[1:, 1:] @ y[1:, 1:], a[1:, 1:] @ b[1:, 1:])
        assert_array_equal(np.stack([x, x]) @ y, np.stack([a, a]) @ b)
        assert_array_equal(gemm(2, x, y), 2 * a @ b)


def check_factorizations(order: int) -> None:
    identity = np.eye(order)
    square = random.random((order, order)) + order * identity
    q, r = np.linalg.qr(square)
    assert_allclose(square @ linalg.inv(square), identity, atol=1e-10)
    assert_allclose(q @ r, square, atol=1e-10)


def check_function_pointer(order: int) -> None:
    """Extensions call this pointer from code that links no BLAS."""
    api = ctypes.pythonapi
    api.PyCapsule_GetName.restype = ctypes.c_char_p
    api.PyCapsule_GetPointer.restype = ctypes.c_void_p
    capsule = ctypes.py_object(cython_blas.__pyx_capi__["dgemm"])
    address = api.PyCapsule_GetPointer(capsule, api.PyCapsule_GetName(capsule))
    dgemm = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 13)(address)

    ones, result = np.ones((order, order)), np.zeros((order, order))
    a, c = ones.ctypes.data, result.ctypes.data
    n = ctypes.byref(ctypes.c_int(order))
    one = ctypes.byref(ctypes.c_double(1))
    dgemm(b"N", b"N", n, n, n, one, a, n, a, n, one, c, n)
    assert_array_equal(result, order)


for sizes in (2, 2, 2), (7, 5, 3), (23, 23, 23), (64, 64, 64), (90, 80, 70):
    check_products(*sizes)
check_factorizations(150)
check_function_pointer(4)
check_function_pointer(70)
print("ok: done")
