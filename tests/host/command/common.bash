# shellcheck shell=bash
# What the tests of the xsmm command share.
XSMM=${LIB%/*}/bin/xsmm
PYTHON=${PYTHON:-/usr/bin/python3}
export STORED_REPORT=$TESTS/command/format1.json

mkdir tmp
export TMPDIR=$PWD/tmp

xsmm() { "$XSMM" "$@"; }

# exits STATUS COMMAND...: like runs, for any exit status.
exits() {
    local status=0
    echo "${*:2}" >invocation
    "${@:2}" >out 2>err || status=$?
    [ "$status" = "$1" ] || complain "exit status $status, not $1"
}

# prints PATTERN: like reports, for stdout.
prints() { grep -aqxE -- "$1" out || complain "no line matches '$1'"; }

# holds FILE EXPRESSION...: each is Python, and true of the JSON report r.
holds() {
    "$PYTHON" -c 'import json, sys
r = json.load(open(sys.argv[1], encoding="utf-8"))
sys.exit("\n".join("not true: " + fact for fact in sys.argv[2:] if not eval(fact)) or 0)' "$@"
}

left_nothing_behind() { [ -z "$(ls -A tmp)" ] || fail "left behind: $(ls -A tmp)"; }
