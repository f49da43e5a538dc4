# shellcheck shell=bash
api_program program "$SELF.c" "$LIB/libxsmmf.so"
succeeds_silently ./program
cat out
