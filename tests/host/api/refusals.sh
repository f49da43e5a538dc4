# shellcheck shell=bash
api_program program "$SELF.c"
succeeds_silently ./program
succeeds with LIBXSMM_VERBOSE=1 ./program
reports_times 18 'LIBXSMM ERROR: libxsmm_\w+: .+'
reports 'LIBXSMM ERROR: libxsmm_dispatch_gemm: lda is too small \(mnk=2,2,2 ldx=1,2,2\)'
reports 'LIBXSMM ERROR: libxsmm_dmmdispatch: alpha must be 1, and beta 0 or 1'
reports 'LIBXSMM ERROR: libxsmm_dgemm: n is negative .*'
ok "each refusal gives one reason, and only when asked"
