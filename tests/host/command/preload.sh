# shellcheck shell=bash
# The library is found from wherever the command lies, and joins the user's own preloads.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

LD_PRELOAD="$MOCK_ONE $SHARED:$MOCK_TWO" runs xsmm run printenv LD_PRELOAD
[ "$(<out)" = "$SHARED:$MOCK_ONE:$MOCK_TWO" ] || complain "not the expected list"

# shellcheck disable=SC2016 # The loader would expand it.
for home in 'with blank' 'with:colon' '$LIB'; do
    mkdir -p "$home"/{bin,lib}
    cp "$XSMM" "$home/bin"
    ln -sf "$PWD/$home/bin/xsmm" link
    exits 1 ./link run true
    reports 'xsmm run: cannot read .*/lib/libxsmmext.so: No such file or directory'

    cp "$SHARED" "$home/lib"
    succeeds ./link run "$WORKLOAD" dNN:4,4,4,1
    reports 'Calls: +0 generated, 1 generic, 0 forwarded'
done
left_nothing_behind

mkdir '100%p sure'
TMPDIR="$PWD/100%p sure" succeeds ./link run "$WORKLOAD" dNN:4,4,4,1
reports 'Calls: +0 generated, 1 generic, 0 forwarded'
ok "through a link, and from paths that LD_PRELOAD cannot hold"
