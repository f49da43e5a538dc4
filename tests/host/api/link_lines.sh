# shellcheck shell=bash
# The link lines that LIBXSMM's manual and clients use. With both libraries, in whatever form and
# order, a process has one set of settings and one report.
compile -I"$INCLUDE" -c "$SELF.c" -o both.o
compile -I"$INCLUDE" -c "$SELF.c" -o alone.o -DALONE

link() { link_with compile program "$@" -L"$LIB" -Wl,-rpath,"$LIB"; }

# has_one_report CALLS COMMAND...
has_one_report() {
    succeeds_silently "${@:2}"
    takes "$@"
    reports_times 1 'LIBXSMM_VERSION: .*'
    succeeds with LIBXSMM_JIT_AFTER=0 "${@:2}" verbose
    reports_times 1 'Calls: .*'
    reports "Calls: jit=$1 generic=0 .*"
}

for line in -lxsmm -l:libxsmm.a '-lxsmm -lxsmmnoblas' '-static -lxsmm -lxsmmnoblas'; do
    read -ra line <<<"$line"
    link alone.o "${line[@]}"
    has_one_report 1 ./program
done

for api in -lxsmm -l:libxsmm.a; do
    link both.o -lxsmmext $api "$REFERENCE_BLAS"
    has_one_report 2 ./program
    link both.o $api -lxsmmnoblas -lxsmmext "$REFERENCE_BLAS"
    has_one_report 2 ./program
    link both.o $api "$REFERENCE_BLAS"
    has_one_report 1 ./program
    has_one_report 2 preloaded ./program
done

wrap=-Wl,--wrap=dgemm_,--wrap=sgemm_
link both.o $wrap "$ARCHIVE" "$LIB/libxsmm.a" "$REFERENCE_BLAS"
has_one_report 2 ./program
link both.o $wrap "$ARCHIVE" -lxsmm "$REFERENCE_BLAS"
has_one_report 2 ./program
link both.o $wrap -static -lxsmm -lxsmmext "${REFERENCE_BLAS%/*}/libblas.a"
has_one_report 2 ./program
ok "13 link lines"
