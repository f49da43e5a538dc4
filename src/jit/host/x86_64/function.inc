/* The frame of an assembly function that a host may call through a pointer. */
#include <cet.h>

.macro begin_function name
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    _CET_ENDBR
.endm

.macro end_function name
    .cfi_endproc
    .size \name, . - \name
.endm
