# shellcheck shell=bash
# A privileged program writes no file because of its environment.
program program "$WORK/workload.o" "$SHARED" "$REFERENCE_BLAS"
export LIBXSMM_VERBOSE=-1 LIBXSMM_PERF=1 LIBXSMM_JIT_AFTER=0 LIBXSMM_REPORT=report.json

files_written() { find . -name '*.mxm' -o -name perf.map -o -name report.json | wc -l; }

run_for_perf_map ./program dNN:8,8,8,1
[ "$(files_written)" = 3 ] || fail "an ordinary program did not write a dump, a map and a report"
rm ./*.mxm report.json

# Root may give a file to any group, and other users to the groups that they are in.
for group in $(id -G) 65534; do
    if [ "$group" != "$(id -g)" ] && chgrp "$group" program 2>/dev/null; then
        chmod 2710 program
        run_for_perf_map ./program secure dNN:8,8,8,1
        [ "$(files_written)" = 0 ] || fail "a setgid program wrote files"
        ok "a setgid program wrote no file"
        exit
    fi
done
skip "a setgid program needs a second group, and this user has none"
