# shellcheck shell=bash
# A BLAS that came with a plugin gets the large and the invalid calls of every routine.
# shellcheck source=common.bash
source "$TESTS/routines/common.bash"

library plugin.so "$WORK/transcript.o" "$REFERENCE_BLAS"
for scope in local global; do
    host=("$PLUGIN_HOST" "$scope=./plugin.so" work=0)
    takes_all preloaded "${host[@]}"
    CALLS=invalid unchanged "${host[@]}"
done
forwards_large preloaded "${host[@]}"
ok "in either scope"
