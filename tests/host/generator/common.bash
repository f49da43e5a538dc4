# shellcheck shell=bash
# What the tests of libxsmm_gemm_generator share.
GENERATOR=${LIB%/*}/bin/libxsmm_gemm_generator

# refuses PATTERN ARGUMENT...: the generator must exit 1, and say why.
refuses() {
    local status=0
    echo "${*:2}" >invocation
    "$GENERATOR" "${@:2}" >out 2>err || status=$?
    [ $status = 1 ] || complain "exit status $status"
    reports "libxsmm_gemm_generator: $1"
}
