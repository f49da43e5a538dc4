/* The names that libxsmmext.so exports. Each leads to its entry point in exports.c.
 *
 * A hit of sgemm_ or dgemm_ goes straight to its kernel from here. This is dispatch_hit once more,
 * with half the loads that compilers need for saving and moving thirteen arguments. Loads, at two
 * a cycle, are what a hit costs. */
#include <cet.h>

#include "policy/key_numbers.h"
#include "wrap/names.h"
#include "wrap/shared/hit_layout.h"

/* Arguments. The first six are in rdi, rsi, rdx, rcx, r8 and r9, where a miss needs them. */
#define SAVED_RSI -16(%rsp)
#define SAVED_RDI -8(%rsp)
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
single_masks:   .long -1, 0x7fffffff, -1, 0x7fffffff
single_values:  .float 1, 0, 1, 0

/* These make xmm0's four lanes tell whether alpha is 1, alpha is 0, beta is 1 and beta is 0. */
.macro classify_TYPE_F64
    vmovq (%r9), %xmm0
    vmovhps (%r11), %xmm0, %xmm0
    vpcmpeqq double_ones(%rip), %xmm0, %xmm1
    vpaddq %xmm0, %xmm0, %xmm0
    vpxor %xmm2, %xmm2, %xmm2
    vpcmpeqq %xmm2, %xmm0, %xmm0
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
    .set mode_TYPE_F32, 1 << 20 | 0x2020
    .set mode_TYPE_F64, 2 << 20 | 0x2020

/* Adds a leading dimension to `word` as its upper half. */
.macro join_stride argument, word
    mov \argument, %r11
    mov (%r11), %r11d
    shl $32, %r11
    or %r11, \word
.endm

/* Leaves the key's mode in rax, its sizes in rdi and its strides in rsi. */
.macro build_key type, miss
    mov BETA, %r11
    classify_\type
    movzbl (%rdi), %r10d
    shl $8, %r10d
    mov (%rsi), %r10b
    or $mode_\type, %r10d
    join_stride LDC, %r10
    vmovmskps %xmm0, %eax
    shl $16, %eax
    or %r10, %rax

    mov (%rdx), %edi
    mov (%rcx), %esi
    mov (%r8), %r11d
    mov %edi, %r10d
    or %esi, %r10d
    or %r11d, %r10d
    cmp $1 << KEY_SIZE_BITS, %r10d
    jae \miss
    shl $KEY_SIZE_BITS, %rsi
    shl $2 * KEY_SIZE_BITS, %r11
    or %rsi, %rdi
    or %r11, %rdi

    mov LDA, %rsi
    mov (%rsi), %esi
    join_stride LDB, %rsi
.endm

/* Leaves the key's home slot in r10. */
.macro find_home
    imul $STRIDES_FACTOR, %rsi, %r10
    imul $MODE_FACTOR, %rax, %r11
    add %rdi, %r10
    add %r11, %r10
    movabs $HASH_FACTOR, %r11
    imul %r11, %r10
    shr $SLOT_SHIFT, %r10
    and xs_registry + TABLE_MASK(%rip), %r10d
    add xs_registry + TABLE_ENTRIES(%rip), %r10
.endm

.macro run_hit name, type
    cmpl $NARROW_WIDTH, xs_route_\name + ROUTE_WIDTH(%rip)
    jne 5f
1:  cmpl $0, xs_registry + TABLE_MASK(%rip) /* only a CPU with kernels can run what follows */
    je xs_enter_\name
    mov %rdi, SAVED_RDI
    mov %rsi, SAVED_RSI
    build_key \type, 4f
    find_home

2:  cmp ENTRY_MODE(%r10), %rax
    jne 3f
    cmp ENTRY_SIZES(%r10), %rdi
    jne 3f
    cmp ENTRY_STRIDES(%r10), %rsi
    jne 3f

    mov xs_tally@gottpoff(%rip), %r11
    mov %fs:(%r11), %r11
    mov TALLY_CREDIT(%r11), %rax
    sub $1, %rax
    jl 4f
    mov %rax, TALLY_CREDIT(%r11)

    mov A, %rdi
    mov B, %rsi
    mov C, %rdx
    mov %r9, %rcx
    mov BETA, %r8
    jmp *ENTRY_KERNEL(%r10)

3:  mov ENTRY_MODE(%r10), %r11 /* another key, or the end of the search */
    add $ENTRY_BYTES, %r10
    test %r11, %r11
    jne 2b
4:  mov SAVED_RDI, %rdi
    mov SAVED_RSI, %rsi
    jmp xs_enter_\name

5:  mov SITE, %rax /* a BLAS that came by dlopen: is this call site known? */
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
