# shellcheck shell=bash
# Bad CBLAS arguments are reported as each BLAS itself reports them: handler, name and position.
for blas in "$REFERENCE_BLAS" "$OPENBLAS"; do
    program program "$SELF.c" "$SUPPORT/print_errors.c" "$blas"
    in_each_mode unchanged ./program
    grep -q xerbla plain || fail "no error was reported even without the preload"
done
ok "the same reports with and without the preload"
