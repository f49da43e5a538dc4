# shellcheck shell=bash
# A tracer that wraps dgemm_, a second copy of the library, or a replacement BLAS is preloaded too.
cp "$SHARED" copy.so
for list in "$SHARED $TRACER" "$TRACER $SHARED" "$SHARED ./copy.so"; do
    passes with LD_PRELOAD="$list" "$WORKLOAD" shapes:64 mix
done
plugin one.so "$MOCK_ONE"
passes with LD_PRELOAD="$SHARED $MOCK_TWO" "$PLUGIN_HOST" local=./one.so work=0
ok "calls pass along the chain"
