# shellcheck shell=bash
# The C++ interface works in the oldest and a recent standard, and says why it refuses a kernel.

cxx_program() {
    link_with "${CXX:-c++}" "$1" -Wall -Wextra -Werror "-I$INCLUDE" "${@:2}" "$LIB/libxsmm.so"
}

cxx_program oldest -std=c++98 "$SELF.cpp"
passes ./oldest
succeeds with LIBXSMM_VERBOSE=1 ./oldest
reports_times 4 'LIBXSMM ERROR: libxsmm_mmfunction: alpha must be 1, and beta 0 or 1'

cxx_program recent -std=c++20 -O2 -pedantic -Wshadow -Wold-style-cast "$SELF.cpp"
succeeds_silently ./recent

cxx_program hello "$TESTS/../../samples/hello/hello.cpp" "$REFERENCE_BLAS"
runs with LIBXSMM_VERBOSE=2 ./hello
reports 'Registry and code: .*[(]gemm=1[)]'

ok "constructors, calls and overloads compute their products, also before main"
