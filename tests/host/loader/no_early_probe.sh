# shellcheck shell=bash
# The BLAS is not called before the program's first GEMM: MKL's first call fixes its integer width,
# after which mkl_set_interface_layer has no effect.
program program "$SELF.c" "$MOCK_ONE"
passes preloaded ./program
ok "the BLAS was untouched when main began"
