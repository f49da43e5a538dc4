# shellcheck shell=bash
api_program program "$SELF.c"
for target in "" avx2 generic; do
    succeeds_silently with LIBXSMM_TARGET=$target ./program shapes
done
succeeds_silently ./program denied
succeeds_silently ./program threads

succeeds with LIBXSMM_VERBOSE=1 ./program refusals
reports_times 8 'LIBXSMM ERROR: libxsmm_fsspmdm_create: .*'
reports_times 3 'LIBXSMM ERROR: libxsmm_fsspmdm_execute: .*'

succeeds with LIBXSMM_VERBOSE=2 ./program same
reports 'Registry and code: .* \(spmdm=1\)'
succeeds with LIBXSMM_VERBOSE=2 ./program changing
reports 'Registry and code: .* [1-3]?[0-9] MB \(spmdm=[1-4][0-9]{2}\)'
ok "right products on each target and without code, and code that stops growing"
