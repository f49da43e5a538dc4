# shellcheck shell=bash
# A BLAS with 64-bit integers under the usual names: values whose low 32 bits look small and valid
# must not be truncated, through either interface.
ilp64_object program.o "$SELF.c"
program program program.o "$OPENBLAS64"
passes preloaded ./program
passes with LD_PRELOAD="$SHARED $TRACER" ./program
ok "64-bit dimensions were honoured"
