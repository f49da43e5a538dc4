# shellcheck shell=bash
# The shared library exports the BLAS names and nothing else. The archive defines none of them, or
# it would displace the BLAS that --wrap needs.
printf '%s\n' {,scipy_}{{s,d,c,z}gemm_,cblas_{s,d,c,z}gemm}{,64_} | sort >expected
nm -D --defined-only "$SHARED" | awk '{print $3}' | sort | diff expected - || fail "wrong exports"

nm -g --defined-only "$ARCHIVE" | awk 'NF == 3 {print $3}' | sort >defined
! grep -xFf expected defined || fail "the archive defines BLAS names"
sed -n 's/^__wrap_//p' defined | diff expected - || fail "wrong wrappers in the archive"
ok "$(wc -l <expected) names"
