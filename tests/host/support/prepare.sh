# shellcheck shell=bash
# Builds what the tests share.
compile -O2 -fvisibility=hidden -c "$SUPPORT"/{call,check,harness,ones,pages,product}.c
ar rcs support.a call.o check.o harness.o ones.o pages.o product.o
compile -c "$SUPPORT"/{plugin,workload}.c
program "$PLUGIN_HOST" "$SUPPORT/plugin_host.c"
program "$WORKLOAD" workload.o "$REFERENCE_BLAS"
library "$TRACER" "$SUPPORT/tracer.c"

# The layouts differ, so that an address kept from one is of no use in the other.
mock_blas "$MOCK_ONE"
mock_blas "$MOCK_TWO" -O0

transcript_object transcript.o
program transcript transcript.o "$REFERENCE_BLAS"
