# shellcheck shell=bash
# Large products reach the BLAS exactly once and with Fortran's hidden string lengths, even when
# m*n*k wraps around in 32 or 64 bits.
program program "$SELF.c" "$MOCK_ONE"
passes preloaded ./program
ok "every large product was forwarded intact"
