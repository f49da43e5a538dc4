# shellcheck shell=bash
# shellcheck source=common.bash
source "$TESTS/generator/common.bash"
# shellcheck source=cases.bash
source "$TESTS/generator/cases.bash"

for arch in noarch wsm snb hsw skx; do
    add_every_form $arch
done
add sparse_b hsw 3 150 150 1 0 # more than one program
add dense knl 16 16 16 1 1

api_program program "$SELF.c"
check_kernels ./program <<'END'
-x c -std=c99 -O0
-x c++ -O2 -march=native
END
cat out
