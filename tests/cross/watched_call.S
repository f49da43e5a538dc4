/* bool call_watched(kernel, void *const arguments[6]): whether the kernel left alone what the
 * procedure call standard says. x18 counts too, as a platform may reserve it. */
#define INTEGERS 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28
#define VECTORS 8, 9, 10, 11, 12, 13, 14, 15

    .text
    .globl call_watched
    .type call_watched, @function
call_watched:
    stp x29, x30, [sp, #-240]!
    mov x29, sp
    .irp n, INTEGERS
    str x\n, [sp, #8 * \n]
    add x\n, x29, #\n
    .endr
    .irp n, VECTORS
    str d\n, [sp, #8 * \n]
    fmov d\n, #\n
    .endr

    mov x9, x0
    ldp x4, x5, [x1, #32]
    ldp x2, x3, [x1, #16]
    ldp x0, x1, [x1]
    blr x9

    cmp sp, x29
    .irp n, INTEGERS
    sub x9, x\n, #\n
    ccmp x9, x29, #0, eq
    ldr x\n, [x29, #8 * \n]
    .endr
    .irp n, VECTORS
    fmov d0, #\n
    fmov x9, d0
    fmov x10, d\n
    ccmp x9, x10, #0, eq
    ldr d\n, [x29, #8 * \n]
    .endr
    cset w0, eq
    mov sp, x29
    ldp x29, x30, [sp], #240
    ret
    .size call_watched, .-call_watched

    .section .note.GNU-stack, "", @progbits
