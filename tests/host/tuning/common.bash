# shellcheck shell=bash
# What the tests of tuning tables share.
# shellcheck source=../bench_command/common.bash
source "$TESTS/bench_command/common.bash"

# Every later release must open this file, so it is never to be edited.
export STORED_TABLE=$TESTS/tuning/format1.tsv
