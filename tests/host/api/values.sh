# shellcheck shell=bash
api_program program "$SELF.c"
succeeds with LIBXSMM_VERBOSE=2 ./program
reports 'Registry and code: .* \(gemm=810 gemv=190 user=30[0-9]{3}\)'
omits 'Calls: .*'
succeeds_silently ./program
cat out
