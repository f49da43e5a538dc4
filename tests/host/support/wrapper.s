# A thin wrapper that jumps to dgemm_. It is in assembly because a compiler is free not to jump.
    .globl wrapper
    .type wrapper, @function
wrapper:
    jmp dgemm_@PLT
    .section .note.GNU-stack, "", @progbits
