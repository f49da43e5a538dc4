# shellcheck shell=bash
# A Fortran program that traps multiplies sections of arrays otherwise full of signalling NaN.
fortran_program program -ffpe-trap=invalid,zero,overflow "$SELF.f90" "$REFERENCE_BLAS"
passes preloaded ./program
ok "no trap from padding or from an unset C"
