# shellcheck shell=bash
# A report to a stderr that is closed, full or a pipe without reader leaves the exit status alone.
program program "$SELF.c" "$REFERENCE_BLAS"
for how in close fclose full pipe; do
    in_each_mode succeeds with LIBXSMM_VERBOSE=1 preloaded ./program $how
done
ok "four kinds of unusable stderr"
