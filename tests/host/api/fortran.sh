# shellcheck shell=bash
# The Fortran module works as its clients call it, from either library and from its source.

# Only the default build has its module in include/.
MODULE=("-I$LIB" "-I$INCLUDE")
STRICT=(-std=f2008 -Wall -Werror -ffree-line-length-none)

# Optimised, a caller must still see what C has written through a C_PTR.
fortran_program double "${STRICT[@]}" -O2 "${MODULE[@]}" "$SELF.F90" "$LIB"/libxsmm{f,}.so
passes ./double
fortran_program single "${STRICT[@]}" -DSINGLE "${MODULE[@]}" "$SELF.F90" "$LIB"/libxsmm{f,}.a
succeeds_silently ./single

! ./single refused 2>err || fail "a missing kernel was passed over"
reports '.*LIBXSMM ERROR: called a kernel that is not available'

# The compiler's run-time checks apply to the module too, when a program brings it as source.
SOURCE=$(find "$LIB" "$INCLUDE" -maxdepth 1 -name libxsmm.f -print -quit)
"${FC:-gfortran}" -fcheck=bounds,pointer -c "$SOURCE"
fortran_program own "${STRICT[@]}" "$SELF.F90" libxsmm.o "$LIB/libxsmm.so"
succeeds_silently ./own

# Every integer constant has the value that it has in C.
constants=$(grep -oE 'LIBXSMM_[A-Z0-9_]+ =' "$SOURCE" | grep -vE '_(KIND|VERSION) ' | tr -d ' =')
# shellcheck disable=SC2086 # One line for each word.
{
    printf '#include <libxsmm.h>\nint main(void) {\n'
    printf 'printf("%%d\\n", (int)%s);\n' $constants
    echo 'puts(LIBXSMM_VERSION); }'
} >constants.c
# shellcheck disable=SC2086
{
    echo 'use libxsmm'
    printf 'print "(i0)", int(%s)\n' $constants
    echo 'print "(a)", LIBXSMM_VERSION; end'
} >constants.f90
compile "-I$INCLUDE" constants.c -o in_c
fortran_program in_fortran constants.f90
diff <(./in_c | paste <(echo "$constants") -) <(./in_fortran | paste <(echo "$constants") -)

ok "every generic works in both precisions, and $(wc -l <<<"$constants") constants agree with C"
