# shellcheck shell=bash
# Under the names of 64-bit-integer builds and of NumPy's and SciPy's wheels, small calls are taken,
# and large and invalid ones reach the library under the same name.
check_variant() {
    compile -r -nostdlib -o caller.o "$@" "$SELF.c" "$SUPPORT/call.c"
    mock_blas libvariant.so "$@"
    program program caller.o "$PWD/libvariant.so" "$MOCK_ONE"
    library plugin.so caller.o "$PWD/libvariant.so"
    passes preloaded ./program
    takes 24 preloaded ./program
    reports 'Calls: .* forwarded=24 \(large=12 invalid=12\)'
    takes 24 preloaded "$PLUGIN_HOST" local="$MOCK_ONE" local=./plugin.so work=1
}

check_variant -DBLAS_SUFFIX=64_ -DBLAS_INT=long
check_variant -DBLAS_PREFIX=scipy_
check_variant -DBLAS_PREFIX=scipy_ -DBLAS_SUFFIX=64_ -DBLAS_INT=long

if [ -z "${XSMMEXT_ILP64_OPENBLAS-}" ]; then
    ok "only stand-in libraries ran: XSMMEXT_ILP64_OPENBLAS is unset"
    exit
fi
ilp64_object workload.o -DBLAS_SUFFIX=64_ "$SUPPORT/workload.c"
ilp64_object ilp64.o -DBLAS_SUFFIX=64_ "$TESTS/loader/ilp64.c"
program workload workload.o "$XSMMEXT_ILP64_OPENBLAS"
program ilp64 ilp64.o "$XSMMEXT_ILP64_OPENBLAS"
takes 12 preloaded ./workload mix invalid
reports 'Calls: .* forwarded=13 \(large=12 invalid=1\)'
passes preloaded ./ilp64
ok "three stand-in libraries, and ${XSMMEXT_ILP64_OPENBLAS##*/}"
