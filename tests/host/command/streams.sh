# shellcheck shell=bash
# The program keeps its arguments, streams and exit status, and a script gets one summary.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

cat >script <<END
#!/bin/sh
"$WORKLOAD" dNN:4,4,4,10 >/dev/null
cd / && "$WORKLOAD" dNN:4,4,4,5 fork dNN:65,65,65,1 >/dev/null
cat
printf '[%s]' "\$@"
echo complaint >&2
exit 7
END
chmod +x script
LIBXSMM_JIT_AFTER=0 exits 7 xsmm run --json all.json ./script --profile '' 'a b' <<<input
[ "$(<out)" = $'input\n[--profile][][a b]' ] || complain "the output changed"
[ "$(head -n 1 err)" = complaint ] || complain "the program's stderr does not come first"
reports_times 1 'Calls: .*'
reports 'Calls: +15 generated, 0 generic, 1 forwarded'
holds all.json 'r["format"] == 1 and r["processes"] == 3' \
    'r["calls"] == {"jit": 15, "generic": 0, "forwarded": 1}' '"profile" not in r'

ls /proc/self/fd >plain <&- 2>&-
xsmm run ls /proc/self/fd >through <&- 2>&-
cmp plain through || fail "the program's descriptors changed"

"$PYTHON" -c 'import os, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
sys.exit(subprocess.call(sys.argv[1:], stderr=writer))' "$XSMM" run true ||
    fail "a broken stderr changed the exit status"

exits 127 xsmm run ./missing
reports_times 1 '.*'
reports 'xsmm run: cannot run ./missing: No such file or directory'
exits 126 xsmm run ./all.json
left_nothing_behind
ok "a script of three processes"
