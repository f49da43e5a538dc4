# shellcheck shell=bash
# Which Fortran compiler the build takes, and where the module goes.

# plan ARGUMENT...: what make would do for the Fortran part.
plan() {
    runs env -u FC -u MAKEFLAGS -u BUILD -u LIB make -C "$TESTS/../.." --dry-run --always-make \
        fortran "$@"
}

printf '#!/bin/sh\necho mips-nowhere-elf\n' >cross-cc
chmod +x cross-cc
for without in "CC=$PWD/cross-cc" FC=no-such-compiler FORTRAN=0; do
    plan "$without"
    grep -q 'No Fortran compiler' out || complain "$without is not remarked on"
    ! grep -q 'libxsmmf[.]' out || complain "$without builds libxsmmf"
done

plan
grep -q 'include/libxsmm.mod' out || complain "the module is not in include/"
plan BUILD=elsewhere LIB=elsewhere/lib
grep -q 'elsewhere/lib/libxsmm.mod' out || complain "the module is not beside the libraries"
! grep -q 'include/libxsmm.mod' out || complain "another build replaces the default module"

ok "no compiler or a foreign one leaves Fortran out, and builds keep their modules apart"
