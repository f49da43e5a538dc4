# shellcheck shell=bash
# An unreadable value gets one line that names the variable, only in a process that multiplies, and
# then the default applies.
steps=(shapes:20 thread "dNN:65,65,65,1" "dNN:64,64,64,1")

check_unreadable() {
    local variable=$1 value
    for value in "${@:2}"; do
        workload "$variable=$value" -- "${steps[@]}"
        reports_times 1 '.*'
        reports ".*LIBXSMM_$variable\b.*"
        workload "$variable=$value" --
        reports_nothing
        with "LIBXSMM_$variable=$value" unchanged ls /usr

        [ "$variable" != VERBOSE ] || continue
        workload VERBOSE=1 "$variable=$value" -- "${steps[@]}"
        grep -E '^(Calls|LIBXSMM_TARGET): ' err | diff defaults - || complain "not the default"
    done
}

workload VERBOSE=1 -- "${steps[@]}"
grep -E '^(Calls|LIBXSMM_TARGET): ' err >defaults

for variable in VERBOSE TARGET TARGET_HIDDEN GEMM_WRAP THRESHOLD JIT_AFTER AUTOTUNE PERF \
    MEMORY_LIMIT; do
    check_unreadable $variable junk 0x 1.5 99999999999999999999 '%s%n' $'two\nlines'
done
check_unreadable THRESHOLD -1
check_unreadable JIT_AFTER -1
check_unreadable MEMORY_LIMIT -1 4Q K 99999999999999G
ok "nine variables"
