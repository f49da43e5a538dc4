# shellcheck shell=bash
# The ABI: each library exports the names in symbols/ and no others, under a soname that says so.
readonly IN_MODULE=^__libxsmm_MOD_

# What gfortran adds for each derived type varies with its version.
exports() { nm -D --defined-only "$1" | awk '$3 !~ /_MOD___/ {print $3}' | sort; }

dynamic_entries() { readelf -d "$1" | sed -nE "/\[ld-/d; s/.*\($2\).*\[(.*)\]/\1/p"; }

sort "$TESTS"/api/symbols/*.txt >listed
grep -v $IN_MODULE listed >libxsmm
grep $IN_MODULE listed >libxsmmf
: >libxsmmnoblas

for name in libxsmm libxsmmf libxsmmnoblas; do
    exports "$LIB/$name.so" | diff $name - || fail "$name.so differs from its list"
    [ "$(dynamic_entries "$LIB/$name.so" SONAME)" = $name.so.2 ] || fail "$name.so: wrong soname"
    [ -z "$(nm -g --defined-only "$LIB/$name.a" | awk '{print $3}' | sort | comm -23 $name -)" ] ||
        fail "$name.a lacks names"
done
[ "$(dynamic_entries "$LIB/libxsmm.so" NEEDED)" = libc.so.6 ] || fail "libxsmm.so needs more"

# In an archive even hidden names can clash with the program's.
! nm -g --defined-only "$LIB/libxsmm.a" | awk 'NF == 3 {print $3}' | grep -vE '^(libxsmm|xs)_' ||
    fail "libxsmm.a defines names without a prefix"
ok "$(cat libxsmm libxsmmf | wc -l) names"
