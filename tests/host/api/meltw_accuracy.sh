# shellcheck shell=bash
api_program program "$SELF.c" -lm
for target in "" avx2 generic; do
    runs with LIBXSMM_TARGET=$target ./program 20
done
ok "transcendental primitives are within 4 ulp, for special and extreme arguments too"
