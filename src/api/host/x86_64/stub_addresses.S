/* The stubs of stubs.h. Each is one call, whose return address tells its number. */
#include "jit/host/x86_64/function.inc"

#define STUBS 65536
#define STUB_BYTES 10

    .text
    .hidden xs_stub_address, xs_stubs
begin_function xs_stub_address
    xor %eax, %eax
    cmp $STUBS, %edi
    jae 1f
    imul $STUB_BYTES, %edi, %edi
    lea first_stub(%rip), %rax
    add %rdi, %rax
1:  ret
end_function xs_stub_address

begin_function xs_stubs
first_stub:
    .rept STUBS
    endbr64
    call gather
    ret
    .endr
end_function xs_stubs

/* With two return addresses and six arguments, the stack is aligned again. */
gather:
    .cfi_startproc
    mov (%rsp), %rax
    .irp argument, r9, r8, rcx, rdx, rsi, rdi
    push %\argument
    .cfi_adjust_cfa_offset 8
    .endr
    lea first_stub(%rip), %rcx
    sub %ecx, %eax
    xor %edx, %edx
    mov $STUB_BYTES, %ecx
    div %ecx
    mov %eax, %edi
    mov %rsp, %rsi
    call xs_stub_run
    add $48, %rsp
    .cfi_adjust_cfa_offset -48
    ret
    .cfi_endproc

    .section .note.GNU-stack, "", @progbits
