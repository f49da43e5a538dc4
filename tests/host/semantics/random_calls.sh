# shellcheck shell=bash
# Seeded random calls, valid and invalid, agree with the reference BLAS. The program checks the
# results, and prints the error reports so that they can be compared.
program program -O2 "$SELF.c" "$SUPPORT/print_errors.c" "$REFERENCE_BLAS"
in_each_mode unchanged ./program "$REFERENCE_BLAS"
tail -n 1 plain
