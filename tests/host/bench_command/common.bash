# shellcheck shell=bash
# What the tests of bench, info and kernel share.

xsmm() { "${LIB%/*}/bin/xsmm" "$@"; }

# bench OPTION...: one quick, successful run over the reference BLAS, unless they name another.
bench() { runs xsmm bench --blas "$REFERENCE_BLAS" -p 1 "$@"; }

# prints PATTERN: a whole line of stdout must match the regular expression.
prints() { grep -aqxE -- "$1" out || complain "no line of the output matches '$1'"; }

# column NAME: that column of the comma-separated output, on one line.
column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i }
                          NR > 1 && at { print $at }' out | xargs
}

has_column() { [ "$(column "$1")" = "$2" ] || complain "column $1 is not '$2'"; }

# exits STATUS COMMAND...
exits() {
    local status=0
    echo "${*:2}" >invocation
    "${@:2}" >out 2>err || status=$?
    [ $status = "$1" ] || complain "exit status $status, not $1"
}

# refuses OPTION ARGUMENT...: xsmm must name the option, print no results and exit with 2.
refuses() {
    exits 2 xsmm "${@:2}"
    reports "xsmm $2: .*$1.*"
    [ ! -s out ] || complain "output after a usage error"
}
