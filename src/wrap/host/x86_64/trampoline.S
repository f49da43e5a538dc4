/* Saves the arguments as a frame, and calls the handler of the entrance in r11. */
#include <cet.h>

#include "wrap/host/x86_64/layout.h"

/* Applies `move` to each register argument and its place in the frame. */
.macro each_argument move
    .set offset, 0
    .irp register, %rdi, %rsi, %rdx, %rcx, %r8, %r9, %xmm0, %xmm1
    \move \register
    .set offset, offset + 8
    .endr
.endm

.macro save register
    movq \register, offset(%rsp)
.endm

.macro restore register
    movq offset(%rsp), \register
.endm

    .text
    .globl xs_trampoline
    .hidden xs_trampoline
    .type xs_trampoline, @function
    .balign 64
xs_trampoline:
    .cfi_startproc
    sub $FRAME_SITE, %rsp
    .cfi_adjust_cfa_offset FRAME_SITE
    each_argument save
    mov %r11, %rdi
    mov %rsp, %rsi
    call *ENTRANCE_HANDLE(%r11)
    test %rax, %rax
    jne 1f
    add $FRAME_SITE, %rsp
    .cfi_adjust_cfa_offset -FRAME_SITE
    ret
    .cfi_adjust_cfa_offset FRAME_SITE
1:  each_argument restore
    add $FRAME_SITE, %rsp
    .cfi_adjust_cfa_offset -FRAME_SITE
    jmp *%rax
    .cfi_endproc
    .size xs_trampoline, . - xs_trampoline

    .section .note.GNU-stack, "", @progbits
