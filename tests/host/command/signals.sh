# shellcheck shell=bash
# Signals reach the program once, and its death by one is the command's.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

"$PYTHON" "$SELF.py" "$XSMM"
ok "relayed, inherited, sent to the group and fatal"
