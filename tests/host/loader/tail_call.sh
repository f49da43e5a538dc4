# shellcheck shell=bash
# A thin wrapper jumps to dgemm_, so the return address lies in a program with no BLAS in scope.
# It is in assembly because a compiler is free not to make the jump.
cat >wrapper.s <<END
    .globl wrapper
    .type wrapper, @function
wrapper:
    jmp dgemm_@PLT
    .section .note.GNU-stack, "", @progbits
END
library wrapper.so wrapper.s "$MOCK_ONE"
program program "$SELF.c"
passes preloaded ./program
ok "the wrapper's BLAS got the large product"
