# shellcheck shell=bash
# --compare alternates, gives every run the same input, and stops at a failure.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

cat >script <<'END'
#!/bin/sh
case ${LD_PRELOAD-} in *libxsmmext*) side=with ;; *) side=without ;; esac
echo "$side${LIBXSMM_PROFILE:+ profiled} $(cat)" >>runs
[ "$side" != "$1" ] || exit 5
END
chmod +x script
echo input >input

LD_PRELOAD=$SHARED runs xsmm run --compare --rounds 2 --profile --json c.json ./script <input
printf '%s input\n' 'with profiled' without with without with | diff - runs
reports 'Compared: .* without the library, .* with it \(medians of 2 rounds\)'
reports 'Ratio: +[0-9.]+ times as fast, from [0-9.]+ to [0-9.]+.*'
holds c.json '(c := r["compare"])["least_ratio"] <= c["ratio"] <= c["greatest_ratio"]'

runs xsmm run --compare --rounds 1 --json c.json ./script <input
holds c.json 'abs((c := r["compare"])["ratio"] * c["with_seconds"] / c["without_seconds"] - 1) < 1e-6'

for side in with without; do
    exits 5 xsmm run --compare ./script $side <input
    reports "xsmm run: no comparison: the program failed.* $side the library"
    omits 'Ratio: .*'
done

runs xsmm run --compare --rounds 1 ./script < <(echo piped)
reports 'xsmm run: --compare cannot replay a pipe.*'
ok "five runs in order"
