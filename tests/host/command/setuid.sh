# shellcheck shell=bash
# A setuid program is named as the reason that nothing was intercepted.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

cp "$WORKLOAD" program
chown 65534 program 2>/dev/null || skip "only root can give a program to another user"
chmod 4755 program
succeeds xsmm run ./program secure dNN:4,4,4,1
reports 'Note: +nothing was intercepted: ./program is setuid.*'
ok "named"
