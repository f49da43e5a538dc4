/* The names of libxsmmext.so other than GEMM's. */
#include "jit/host/x86_64/function.inc"
#include "wrap/names.h"

.macro export name
    .balign 16
    begin_function \name
    lea xs_entrance_\name(%rip), %r11
    jmp xs_trampoline
    end_function \name
.endm

#define EXPORT(name, ...) export name;

    .text
    EACH_OTHER_NAME(EXPORT)

    .section .note.GNU-stack, "", @progbits
