# shellcheck shell=bash
# NumPy and SciPy, which open their BLAS with RTLD_LOCAL, give right answers and no floating-point
# warnings.
python=("${PYTHON:-/usr/bin/python3}" -W error::RuntimeWarning "$SELF.py")
passes preloaded "${python[@]}"
takes '[1-9][0-9]+' preloaded "${python[@]}"
ok "matmul, gemm, inv, qr and cython_blas"
