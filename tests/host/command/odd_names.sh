# shellcheck shell=bash
# Command lines and library names stay text on the terminal, in JSON and in HTML.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

name=$'<img src=x onerror="&amp;">\e[2J\n\xc2\x9b\xc3\xa9\xff'
cp "$WORKLOAD" "$name"
# shellcheck disable=SC2016 # The inner shell expands it.
succeeds xsmm run --json r.json --html r.html sh -c '"$0" dNN:4,4,4,9' "./$name"

readonly SHOWN=$'<img src=x onerror="&amp;">\\x1b[2J\\x0a\\u009b\xc3\xa9\xef\xbf\xbd'
[ "$(grep -acF "$SHOWN" err)" = 2 ] || complain "the command and the caller are not both spelled out"
omits $'.*(\e|\xc2\x9b|\xff).*'
holds r.json 'r["command"][3] == "./<img src=x onerror=\"&amp;\">\x1b[2J\n\x9b\xe9\ufffd"' \
    'r["profile"]["shapes"][0]["caller"].endswith(r["command"][3][1:])'
"$PYTHON" -X utf8 "$SELF.py" r.html "$SHOWN"

exits 1 xsmm report "$name.json"
omits $'.*(\e|\xc2\x9b|\xff).*'
ok "markup, escapes and bad UTF-8"
