# shellcheck shell=bash
# The checking code needs a BLAS to link, which the library must not see.
api_program alone "$SELF.c" "$SYSTEM/blas/libblas.a" -lgfortran -Wl,--exclude-libs=ALL
api_program over_blas "$SELF.c" "$REFERENCE_BLAS"
api_program beside "$SELF.c" "$SHARED" "$REFERENCE_BLAS"
passes ./alone
passes ./over_blas
passes ./beside

succeeds with LIBXSMM_VERBOSE=1 ./alone
reports 'Calls: jit=0 generic=163 forwarded=0'
succeeds with LIBXSMM_VERBOSE=1 ./over_blas
reports 'Calls: jit=0 generic=[0-9]+ forwarded=[0-9]+ \(large=[1-9][0-9]* disabled=40\)'
grep ^Calls err >expected
succeeds with LIBXSMM_VERBOSE=1 ./beside
grep ^Calls err | diff expected - || fail "the interceptor changed the counts"
ok "any size and scalar, alone, over a BLAS and beside the interceptor"
