# shellcheck shell=bash
# Reports add up, and so do merged ones. format1.json never changes: every release must open it.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

runs xsmm report "$STORED_REPORT"
prints 'Command: +./solver input.dat'
prints 'Calls: +1,000,000 generated, 200 generic, 10 forwarded'
prints 'dgemm NN 1000x1000x1000 .* 10 +500 ms +40.0  forwarded \(large\) +liblapack.so.3'
prints 'zgemm NC 5x10x15 +5,10,8 +\*,1 +1,000,000 +200 ms +30.0  generated +solver'
prints 'sgemm TN 50x50x50 .* 200 +50.0 ms +1.0  generic +\?'
prints "Small BLAS: 250 ms, which is 12.5% of the run's 2.00 s of CPU time; .* 500 ms"
prints 'Verified: +4 calls .* 0 mismatches; 2 unchecked .*'
mv out expected

for edit in '1s/^/\xef\xbb\xbf/' 's/$/\r/' 's/: 1000000/: 1e6/' 's/"format": 1/&.0/' \
    's/"routine"\|"pid"\|"jit":/"later": [{}], &/'; do
    runs xsmm report - < <(sed "$edit" "$STORED_REPORT")
    diff expected out || fail "the summary changed with $edit"
done

mkdir ranks
"$PYTHON" -c 'import shutil, sys
for rank in range(10000):
    shutil.copyfile(sys.argv[1], f"ranks/{rank}.json")' "$STORED_REPORT"
runs xsmm report --json all.json ranks
holds all.json 'r["format"] == 1 and r["processes"] == 10000 and r["seconds"] == 2.5' \
    'r["calls"] == {"jit": 10**10, "generic": 2 * 10**6, "forwarded": 10**5}' \
    '[s["calls"] for s in r["profile"]["shapes"]] == [10**5, 10**10, 2 * 10**6]'

runs xsmm report --json - all.json
cmp out all.json || fail "a merged report changed when it was read again"

# The share counts only the processes that were profiled.
sed '/"profile"/,/^  },/d; s/clx/hsw/' "$STORED_REPORT" >unprofiled.json
runs xsmm report --json all.json all.json unprofiled.json
prints 'Run: +2.50 s; 10,001 processes multiplied; target mixed'
holds all.json 'r["cpu_seconds"] == 20002 and r["profile"]["cpu_seconds"] == 20000'

runs xsmm report --html page.html "$STORED_REPORT"
for bar in 'generated: 200 ms' 'generic: 50.0 ms' 'forwarded: 500 ms'; do
    grep -qF "<title>$bar</title>" page.html || fail "the plot has no bar for $bar"
done
ok "the stored report, five spellings of it, and 10,000 ranks"
