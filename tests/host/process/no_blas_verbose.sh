# shellcheck shell=bash
# With settings exported in a job script, the commands that never multiply stay silent.
for level in 1 5 -1; do
    export LIBXSMM_VERBOSE=$level LIBXSMM_PERF=1
    unchanged env true
    unchanged bash -c 'echo hello'
    unchanged ls /usr
done
ok "no statistics from programs without BLAS"
