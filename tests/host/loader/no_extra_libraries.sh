# shellcheck shell=bash
# Preloading brings in no other library: a BLAS or an OpenMP runtime would displace the program's.
libraries() { "$@" cat /proc/self/maps | grep -o '[^/]*\.so[.0-9]*$' | sort -u; }

added=$(comm -13 <(libraries env) <(libraries preloaded))
[ "$added" = libxsmmext.so ] || fail "the preload loads: $added"
ok "nothing else is loaded"
