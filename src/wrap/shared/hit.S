/* The names that libxsmmext.so exports. Each leads to its entry point in exports.c.
 *
 * A hit of sgemm_ or dgemm_ goes straight to its kernel from here. This is dispatch_hit once more,
 * in half the instructions that compilers need: they save and move all thirteen arguments. */
#include <cet.h>

#include "wrap/names.h"
#include "wrap/shared/hit_layout.h"

/* Arguments. The first six are in rdi, rsi, rdx, rcx, r8 and r9, and a miss leaves them there. */
#define SITE (%rsp)
#define A 8(%rsp)
#define LDA 16(%rsp)
#define B 24(%rsp)
#define LDB 32(%rsp)
#define BETA 40(%rsp)
#define C 48(%rsp)
#define LDC 56(%rsp)

    .section .rodata
    .balign 16
double_ones:    .double 1, 1
zeros:          .quad 0, 0
single_masks:   .long -1, 0x7fffffff, -1, 0x7fffffff
single_values:  .float 1, 0, 1, 0

/* These make xmm0's four lanes tell whether alpha is 1, alpha is 0, beta is 1 and beta is 0. */
.macro classify_TYPE_F64
    vmovq (%r9), %xmm0
    vmovhps (%r11), %xmm0, %xmm0
    vpcmpeqq double_ones(%rip), %xmm0, %xmm1
    vpaddq %xmm0, %xmm0, %xmm0
    vpcmpeqq zeros(%rip), %xmm0, %xmm0
    vpblendd $0xa, %xmm0, %xmm1, %xmm0
.endm

.macro classify_TYPE_F32
    vbroadcastss (%r9), %xmm0
    vbroadcastss (%r11), %xmm1
    vpblendd $0xc, %xmm1, %xmm0, %xmm0
    vpand single_masks(%rip), %xmm0, %xmm0
    vpcmpeqd single_values(%rip), %xmm0, %xmm0
.endm

/* The type in a key's mode, and the bits that make both letters lower case. */
    .set mode_TYPE_F32, 1 << 24 | 0x2020
    .set mode_TYPE_F64, 2 << 24 | 0x2020

.macro hash_stacked argument
    mov \argument, %r11
    crc32l (%r11), %r10d
.endm

.macro match_size argument, field
    movzwl \field(%r10), %r11d
    cmp (\argument), %r11d
    jne 3f
.endm

.macro match_stacked argument, field
    mov \argument, %r11
    mov (%r11), %r11d
    cmp \field(%r10), %r11d
    jne 3f
.endm

.macro run_hit name, type
    cmpl $NARROW_WIDTH, xs_route_\name + ROUTE_WIDTH(%rip)
    jne 4f
1:  cmpl $0, xs_registry + TABLE_MASK(%rip) /* only a CPU with kernels can run what follows */
    je xs_enter_\name

    mov BETA, %r11
    classify_\type
    mov (%rdx), %r10d
    crc32l (%rcx), %r10d
    crc32l (%r8), %r10d
    hash_stacked LDA
    hash_stacked LDB
    hash_stacked LDC
    vmovmskps %xmm0, %eax
    shl $8, %eax
    mov (%rdi), %al
    shl $8, %eax
    mov (%rsi), %al
    or $mode_\type, %eax
    add %rax, %r10
    imul $SLOT_FACTOR, %r10
    shr $SLOT_SHIFT, %r10
    and xs_registry + TABLE_MASK(%rip), %r10d
    add xs_registry + TABLE_ENTRIES(%rip), %r10

2:  cmp ENTRY_MODE(%r10), %eax
    jne 3f
    match_size %rdx, ENTRY_M
    match_size %rcx, ENTRY_N
    match_size %r8, ENTRY_K
    match_stacked LDA, ENTRY_LDA
    match_stacked LDB, ENTRY_LDB
    match_stacked LDC, ENTRY_LDC

    mov xs_tally@gottpoff(%rip), %r11
    mov %fs:(%r11), %r11
    mov TALLY_CREDIT(%r11), %rax
    sub $1, %rax
    jl xs_enter_\name
    mov %rax, TALLY_CREDIT(%r11)

    mov A, %rdi
    mov B, %rsi
    mov C, %rdx
    mov %r9, %rcx
    mov BETA, %r8
    jmp *ENTRY_KERNEL(%r10)

3:  mov ENTRY_MODE(%r10), %r11d /* another key, or the end of the search */
    add $ENTRY_BYTES, %r10
    test %r11d, %r11d
    jne 2b
    jmp xs_enter_\name

4:  mov SITE, %rax /* a BLAS that came by dlopen: is this call site known? */
    mov %eax, %r10d
    and $SITE_MASK, %r10d
    lea xs_narrow_sites(%rip), %r11
    cmp (%r11, %r10, 2), %rax
    je 1b
.endm

.macro export name, form, type, width
    .globl \name
    .type \name, @function
    .balign 64
\name:
    .cfi_startproc
    _CET_ENDBR
    .ifc \form, FORTRAN
    .ifnc \width, WIDTH_64
    .ifdef mode_\type
    run_hit \name, \type
    .endif
    .endif
    .endif
    jmp xs_enter_\name
    .cfi_endproc
    .size \name, . - \name
.endm

#define EXPORT(name, form, type, width) export name, form, type, width;

    .text
    EACH_NAME(EXPORT)

    .section .note.GNU-stack, "", @progbits
