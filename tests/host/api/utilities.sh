# shellcheck shell=bash
api_program services "$SELF.c"
succeeds with LIBXSMM_VERBOSE=1 ./services
reports 'LIBXSMM ERROR: cannot allocate [0-9]+ bytes .*'
succeeds_silently ./services
cat out
