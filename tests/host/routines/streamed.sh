# shellcheck shell=bash
program program "$SELF.c" "$SHARED" "$REFERENCE_BLAS"
passes ./program
succeeds with LIBXSMM_VERBOSE=2 ./program
reports 'Registry and code: .* \(gemm=1 gemm_batch=1\)'
ok "a long batch is right on the kernel that looks ahead"
