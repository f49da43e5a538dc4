/* The names of libxsmmext.so other than GEMM's. */
#include <cet.h>

#include "wrap/names.h"

.macro export name
    .globl \name
    .type \name, @function
    .balign 16
\name:
    .cfi_startproc
    _CET_ENDBR
    lea xs_entrance_\name(%rip), %r11
    jmp xs_trampoline
    .cfi_endproc
    .size \name, . - \name
.endm

#define EXPORT(name, ...) export name;

    .text
    EACH_OTHER_NAME(EXPORT)

    .section .note.GNU-stack, "", @progbits
