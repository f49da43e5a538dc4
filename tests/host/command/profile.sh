# shellcheck shell=bash
# --profile lists shapes, paths and callers, and a BLAS that fails alone costs only the estimate.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

readonly TIME='[0-9.]+ [mun]?s' ESTIMATE='Estimate: +about [0-9.]+ [mun]?s of CPU time (saved|lost), .*'

LIBXSMM_JIT_AFTER=10 succeeds xsmm run --profile "$WORKLOAD" dNT:7,5,3,2000 zNN:65,65,65,1
reports "dgemm NT 7x5x3 .* 1,990 +$TIME +[0-9.]+  generated +workload"
reports "dgemm NT 7x5x3 .* 10 +$TIME +[0-9.]+  generic +workload"
reports "zgemm NN 65x65x65 .* 1 +$TIME +[0-9.]+  forwarded \\(large\\) +workload"
reports "Small BLAS: $TIME, which is [0-9.]+% of .*"
reports "$ESTIMATE"

# Every type and interface, with both widths of integer.
ilp64_object wide.o "$SUPPORT/workload.c"
program wide wide.o "$OPENBLAS64"
for program in "$WORKLOAD" ./wide; do
    succeeds xsmm run --profile --top 3 --json mix.json "$program" mix
    reports_times 3 '[sdcz]gemm .*'
    holds mix.json 'abs(r["profile"]["covered_seconds"] / r["profile"]["small_seconds"] - 1) < 1e-3'
done

library libcrashing.so "$SELF.c"
program program "$WORK/workload.o" "$PWD/libcrashing.so" "$REFERENCE_BLAS"
for script in './program dNN:4,4,4,9' './program dNN:4,4,4,9 && rm libcrashing.so'; do
    succeeds xsmm run --profile sh -c "$script"
    reports 'dgemm NN 4x4x4 .*'
    reports 'xsmm run: no estimate for the calls to .*/libcrashing.so, .*'
    omits "$ESTIMATE|last words"
done

# Only on request does a report make the command load what it names.
workload PROFILE=1 REPORT=bare.json -- dNN:4,4,4,9
runs xsmm report bare.json
! grep -q Estimate out || complain "an estimate that was not asked for"
runs xsmm report --estimate bare.json
prints "$ESTIMATE"
ok "three paths; a crashing and a vanished BLAS"
