# shellcheck shell=bash
# A plugin and its BLAS are closed, and the same or another pair is loaded at the freed addresses.
plugin one.so "$MOCK_ONE"
plugin two.so "$MOCK_TWO"
names=(one one two one two)
for scope in local global; do
    steps=()
    for i in "${!names[@]}"; do
        steps+=("$scope=./${names[i]}.so" "work=$i" "close=$i")
    done
    passes preloaded "$PLUGIN_HOST" "${steps[@]}"
done
ok "no stale BLAS was called"
