#include "jit/x86/listing.h"

#include <string.h>

#include "jit/x86/lower.h"

typedef struct {
    code_listener listener; /* first, so that its address is the printer's */
    FILE *out;
    const char *name;
    const code_buffer *code;
    int depth; /* of loops */
} printer;

static const char REGISTERS[][4] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                    "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};

/* The letters stand for: q and d, the register with 64 and 32 bits; i, the immediate; m, memory;
 * j and x, the labels at a loop's start and at its exit. */
static const struct {
    char mnemonic[13], operands[3];
} STEPS[STEP_KINDS] = {
    [STEP_ADD] = {"add", "qi"},
    [STEP_AND] = {"and", "qi"},
    [STEP_LEA] = {"lea", "qm"},
    [STEP_MOV32] = {"mov", "di"},
    [STEP_DEC32] = {"dec", "d"},
    [STEP_JNZ] = {"jnz", "j"},
    [STEP_LOAD] = {"mov", "qm"},
    [STEP_ADD_MEMORY] = {"add", "qm"},
    [STEP_PREFETCH] = {"prefetcht1", "m"},
    [STEP_PUSH] = {"push", "q"},
    [STEP_POP] = {"pop", "q"},
    [STEP_JZ] = {"{disp32} jz", "x"},
    [STEP_ENDBR64] = {"endbr64"},
    [STEP_VZEROUPPER] = {"vzeroupper"},
    [STEP_RET] = {"ret"},
};

static void print_label(const printer *p, const uint8_t *at)
{
    fprintf(p->out, ".L%s_%tx", p->name, at - p->code->bytes - p->code->entry);
}

static void print_mnemonic(const printer *p, const char *mnemonic, bool has_operands)
{
    fprintf(p->out, "%*s%-*s", 4 + 2 * p->depth, "", has_operands ? 16 : 0, mnemonic);
}

static void print_address(const printer *p, const uint8_t *at, int base, int32_t displacement)
{
    if (base == RIP)
        fprintf(p->out, "[rip+.L%s_constants%+td]", p->name, at + displacement - p->code->bytes);
    else if (displacement)
        fprintf(p->out, "[%s%+d]", REGISTERS[base], displacement);
    else
        fprintf(p->out, "[%s]", REGISTERS[base]);
}

static void print_register(const printer *p, int number, int bytes)
{
    fprintf(p->out, "%cmm%d", "xyz"[bytes / 32], number);
}

static void print_other(const printer *p, const uint8_t *at, const x86_operand *other, int bytes)
{
    if (!other->bytes) {
        print_register(p, other->number, bytes);
        return;
    }
    print_address(p, at, other->number, other->displacement);
    if (other->broadcast)
        fprintf(p->out, "{1to%d}", bytes / other->bytes);
}

static void print_vector(code_listener *self, const uint8_t *at, const x86_vector *v)
{
    const printer *p = (printer *)self;
    char mnemonic[32];
    snprintf(mnemonic, sizeof mnemonic, "%s", xs_x86_mnemonic(v->opcode));
    char *lane_size = strstr(mnemonic, "128");
    if (lane_size && takes_evex(v))
        memcpy(lane_size, "32x4", sizeof "32x4");
    print_mnemonic(p, mnemonic, true);

    for (const char *letter = xs_x86_operands(v->opcode); *letter; letter++) {
        if (*letter == 'r' || *letter == 's')
            print_register(p, *letter == 'r' ? v->reg : v->source, v->width);
        else if (*letter == 'i')
            fprintf(p->out, "0x%x", v->immediate);
        else
            print_other(p, at, &v->other, *letter == 'o' ? v->width : 16 << (*letter - 'x'));
        fputs(letter[1] ? ", " : "", p->out);
    }
    fputc('\n', p->out);
}

static void print_step_operand(const printer *p, const uint8_t *at, x86_step step, char letter)
{
    const char *reg = REGISTERS[step.reg];
    if (letter == 'q')
        fputs(reg, p->out);
    else if (letter == 'd')
        fprintf(p->out, step.reg < R8 ? "e%s" : "r%sd", reg + 1);
    else if (letter == 'i')
        fprintf(p->out, "%d", step.value);
    else if (letter == 'm')
        print_address(p, at, step.base, step.value);
    else if (letter == 'x')
        fprintf(p->out, "%df", p->depth + 1);
    else
        print_label(p, at + step.value);
}

static void print_step(code_listener *self, const uint8_t *at, x86_step step)
{
    printer *p = (printer *)self;
    if (step.kind == STEP_LABEL) {
        print_label(p, at);
        fputs(":\n", p->out);
        p->depth++;
        return;
    }
    if (step.kind == STEP_EXIT) {
        fprintf(p->out, "%d:\n", p->depth + 1);
        return;
    }
    const char *operands = STEPS[step.kind].operands;
    print_mnemonic(p, STEPS[step.kind].mnemonic, *operands);
    for (const char *letter = operands; *letter; letter++) {
        print_step_operand(p, at, step, *letter);
        fputs(letter[1] ? ", " : "", p->out);
    }
    fputc('\n', p->out);
    p->depth -= step.kind == STEP_JNZ;
}

static void print_constants(FILE *out, const char *name, const ir_program *ir)
{
    enum { ROW_BYTES = 16 };
    if (ir->constant_bytes)
        fprintf(out, ".L%s_constants:\n", name);
    for (int row = 0; row < round_up(ir->constant_bytes, CACHE_LINE); row += ROW_BYTES) {
        uint32_t words[ROW_BYTES / sizeof(uint32_t)];
        memcpy(words, (const char *)ir->constants + row, sizeof words);
        fprintf(out, "    .long 0x%08x, 0x%08x, 0x%08x, 0x%08x\n", words[0], words[1], words[2],
                words[3]);
    }
}

bool xs_x86_list(FILE *out, const char *name, const ir_program *ir, const target *t,
                 code_buffer *code)
{
    fprintf(out, "    .intel_syntax noprefix\n    .text\n    .balign %d\n", CACHE_LINE);
    print_constants(out, name, ir);
    fprintf(out, "    .globl %s\n    .type %s, @function\n%s:\n", name, name, name);

    printer p = {{print_vector, print_step}, out, name, code};
    code->listener = &p.listener;
    const bool fits = xs_x86_lower(ir, t, code);
    code->listener = NULL;

    fprintf(out, "    .size %s, .-%s\n", name, name);
    fputs("    .section .note.GNU-stack, \"\", @progbits\n", out);
    return fits;
}
