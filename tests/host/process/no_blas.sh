# shellcheck shell=bash
# Programs without BLAS behave as before: no output, threads, open files or new variables.
unchanged sh -c 'echo hello; exit 3'
unchanged ls /usr
unchanged ls /proc/self/fd
unchanged grep -E '^(Threads|SigCgt|SigIgn|SigBlk|Cpus_allowed):' /proc/self/status
unchanged env -u LD_PRELOAD -u _ sh -c 'env | sort'
ok "sh, ls, grep and env are unaffected"
