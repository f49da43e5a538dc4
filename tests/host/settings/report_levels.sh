# shellcheck shell=bash
# Each level of LIBXSMM_VERBOSE adds its lines to the exit report.
steps=("dNN:8,8,8,1000" "dNT:8,8,8,200" "dNN:20,20,20,300" "dNN:32,32,32,100" "dNN:65,65,65,10"
    "sNN:8,8,8,50" invalid)

# from_level LEVEL PATTERN: the line is there from that level on, and only then.
from_level() { if ((level >= $1)); then reports_times 1 "$2"; else omits "$2"; fi; }

# table TYPE ROW...: the table's rows are exactly these.
table() {
    grep -A $(($# - 1)) "/$1 .*TRY" err | sed '1d; s/[0-9] $/_/' >rows
    printf '%s\n' "${@:2}" | diff - rows || complain "wrong $1 table"
}

workload -- "${steps[@]}"
reports_nothing
for level in 1 2 3 4 5; do
    workload VERBOSE=$level JIT_AFTER=0 AUTOTUNE=0 TARGET=hsw -- "${steps[@]}"
    from_level 1 'LIBXSMM_VERSION: .+ \([0-9]+\)'
    from_level 1 'Calls: jit=1650 generic=0 forwarded=11 \(large=10 invalid=1\)'
    from_level 1 'HSW/SP      TRY    JIT    STA    COL'
    from_level 1 'HSW/DP      TRY    JIT    STA    COL'
    from_level 2 'Registry and code: [0-9]+ [KM]?B \+ [0-9]+ [KM]?B \(gemm=5\)'
    from_level 4 'Command: .*workload dNN:8,8,8,1000 .* invalid'
    from_level 4 'Uptime: [0-9]+\.[0-9]+ s'
    from_level 4 'LIBXSMM STATISTIC: 166[01] multiplications'
    from_level 4 'dgemm\(trans=nn mnk=8,8,8 ldx=8,8,8 a,b=1,1\): 60% \[.+\]'
    from_level 5 'dgemm\(trans=nt mnk=8,8,8 ldx=8,8,8 a,b=1,1\): 12% \[.+\]'
    from_level 5 'sgemm\(trans=nn mnk=8,8,8 ldx=8,8,8 a,b=1,1\): 3% \[.+\]'
    if ((level == 1)); then reports 'LIBXSMM_TARGET: hsw'; else omits 'LIBXSMM_TARGET:.*'; fi
    omits 'Rank:.*'

    # Collisions depend on the hash function, so their count is masked.
    table SP '   0..13      1      1      0      _' '  14..23      0      0      0      _' \
        '  24..64      0      0      0      _'
    table DP '   0..13      2      2      0      _' '  14..23      1      1      0      _' \
        '  24..64      1      1      0      _'
done
ok "levels 0 to 5"
