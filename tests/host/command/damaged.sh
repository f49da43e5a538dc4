# shellcheck shell=bash
# Every file that cannot be used is named with the place, and nothing is merged.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

# refuses EDIT PATTERN: the stored report, after the sed script.
refuses() {
    sed "$1" "$STORED_REPORT" >bad.json
    exits 1 xsmm report --json kept.json "$STORED_REPORT" bad.json
    reports "xsmm report: bad.json$2"
    [[ ! -s out && $(<kept.json) == old ]] || complain "something was merged"
}

echo old >kept.json
refuses 'd' ':1:0: .*end of file'
refuses '9q' ':10:0: .*end of file'
refuses 's/"rank": 3/"rank"; 3/' ":5:9: ':' expected.*"
refuses 's/"pid"/"rank"/' ':5:[0-9]+: duplicate .*'
refuses 's/"format": 1/"format": 2/' ': format 2 needs a newer xsmm.*'
refuses '/"format"/d' ': not a report.*'
refuses '/^  "calls"/d' ': calls should be an object'
refuses 's/"jit": 1000000/"jit": -1/' ': calls.jit should be a whole number from 0 up'
refuses 's/"k": 15/"k": 1.5/' ': profile.shapes\[1\].k should be a whole number from 0 up'
refuses 's/"zgemm_"/7/' ': profile.shapes\[1\].blas.symbol should be a string'
refuses 's/"mismatches": \[/&0/' ': verify.mismatches\[0\] should be an object'
refuses 's/"input.dat"/null/' ': command\[1\] should be a string'

exits 1 xsmm report bad.json missing.json
reports 'xsmm report: missing.json: No such file or directory'
reports 'xsmm report: nothing was merged, since 2 files cannot be used'

exits 1 xsmm report tmp
reports 'xsmm report: found no \*.json in tmp'
ok "twelve kinds of damage"
