/* The interpreter is only worth its time if it catches faulty kernels. */
#include <criterion/criterion.h>
#include <string.h>

#include "jit/x86/encode.h"
#include "support/interpreter.h"

enum { XMM = 16, YMM = 32, FRAME = 64 };

static uint8_t program[128];

static uint8_t *begin(void)
{
    return xs_x86_bare(program, X86_ENDBR64);
}

/* Ends the program and runs it as AVX2. Its first argument is two read-only columns of 16 bytes,
 * 32 apart; the second is 16 write-only bytes. */
static void expect_fault(uint8_t *end, const char *wanted)
{
    static uint8_t memory[128];
    const region arguments[KERNEL_ARGUMENTS] = {{memory + 16, 16, 32, 2, MAY_READ},
                                                {memory + 96, 16, 16, 1, MAY_WRITE}};
    const code_buffer code = {program, .size = xs_x86_bare(end, X86_RET) - program};
    const char *fault = interpret(&code, false, arguments);
    cr_expect(wanted ? fault && strstr(fault, wanted) : !fault, "wanted %s, got %s",
              wanted ? wanted : "no fault", fault ? fault : "none");
}

static uint8_t *move(uint8_t *out, x86_opcode opcode, x86_register base, int displacement)
{
    return xs_x86_vector(out,
                         &(x86_vector){opcode, XMM, .other = {base, XMM, false, displacement}});
}

Test(interpreter, allows_accesses_only_inside_the_operands)
{
    for (int offset = -16; offset < 80; offset++)
        expect_fault(move(begin(), VMOVUPS_LOAD, RDI, offset),
                     offset == 0 || offset == 32 ? NULL : "forbidden read");
    expect_fault(move(begin(), VMOVUPS_STORE, RDI, 0), "forbidden write");
    expect_fault(move(begin(), VMOVUPS_STORE, RSI, 0), NULL);
    expect_fault(move(begin(), VMOVUPS_LOAD, RSI, 0), "forbidden read");
    expect_fault(move(begin(), VMOVUPS_LOAD, RIP, 0), "forbidden read");
}

Test(interpreter, allows_the_stack_only_inside_the_frame)
{
    for (int offset = -1; offset <= FRAME; offset++) {
        uint8_t *out = xs_x86_integer(begin(), X86_ADD, RSP, -FRAME);
        out = xs_x86_integer(move(out, VMOVUPS_STORE, RSP, offset), X86_ADD, RSP, FRAME);
        expect_fault(out, offset >= 0 && offset + XMM <= FRAME ? NULL : "forbidden write");
    }
}

Test(interpreter, holds_kernels_to_the_calling_convention)
{
    expect_fault(program, "no endbr64");
    expect_fault(xs_x86_mov32(begin(), RBX, 1), "caller's register");
    expect_fault(xs_x86_integer(begin(), X86_ADD, RSP, -8), "caller's register");
    expect_fault(xs_x86_vector(begin(), &(x86_vector){VXORPS, YMM}), "no vzeroupper");
    expect_fault(xs_x86_jnz(begin(), program + 1), "stray jump");
}

Test(interpreter, rejects_unknown_instructions_and_evex_in_avx2)
{
    uint8_t *out = begin();
    *out++ = 0xf4; /* hlt */
    expect_fault(out, "unknown instruction");
    expect_fault(xs_x86_vector(begin(), &(x86_vector){VXORPS, XMM, .reg = 16}), "EVEX");
}
