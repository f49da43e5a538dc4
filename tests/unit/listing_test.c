/* The GNU assembler must turn a listing back into the kernel that it describes. */
#include <criterion/criterion.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jit/gemm/generate.h"
#include "listing/listing.h"
#include "support/decode.h"
#include "support/problems.h"
#include "support/targets.h"

enum { KERNELS = 400, MAX_INSTRUCTIONS = MAX_KERNEL_BYTES / 2 };

typedef struct {
    gemm_problem problem;
    code_buffer code;
} listed_kernel;

/* Instructions with their addresses made comparable: a jump holds the number of the instruction
 * that it leads to, and a constant its distance from the entry. */
typedef struct {
    instruction of[MAX_INSTRUCTIONS];
    int count, bytes;
} program;

static void read_program(const uint8_t *entry, const uint8_t *end, program *p)
{
    static int number_at[MAX_KERNEL_BYTES];
    p->count = p->bytes = 0;
    for (bool has_ended = false; !has_ended; p->count++) {
        instruction *in = &p->of[p->count];
        cr_assert(decode(entry + p->bytes, end - entry - p->bytes, in), "at byte %d", p->bytes);
        number_at[p->bytes] = p->count;
        if (in->mnemonic == ZYDIS_MNEMONIC_JNZ)
            in->operands[0].value = number_at[p->bytes + in->operands[0].value];
        for (operand *op = in->operands; op < in->operands + MAX_OPERANDS; op++)
            if ((op->kind == OPERAND_MEMORY || op->kind == OPERAND_BROADCAST) && op->number == RIP)
                op->value += p->bytes;
        p->bytes += in->length;
        has_ended = in->mnemonic == ZYDIS_MNEMONIC_RET;
    }
}

static bool same_instruction(const instruction *a, const instruction *b)
{
    for (int i = 0; i < MAX_OPERANDS; i++) {
        const operand x = a->operands[i], y = b->operands[i];
        if (x.kind != y.kind || x.number != y.number || x.bytes != y.bytes || x.value != y.value)
            return false;
    }
    return a->mnemonic == b->mnemonic && a->evex == b->evex;
}

/* Returns the number of assembled bytes that belong to the kernel. */
static size_t compare(const listed_kernel *kernel, const uint8_t *assembled, const uint8_t *end)
{
    static program expected, found;
    const code_buffer *code = &kernel->code;
    const char *label = problem_text(&kernel->problem);
    cr_assert_eq(memcmp(assembled, code->bytes, code->entry), 0, "%s: constants", label);
    read_program(code->bytes + code->entry, code->bytes + code->size, &expected);
    read_program(assembled + code->entry, end, &found);
    int same = 0;
    while (same < expected.count && same_instruction(&expected.of[same], &found.of[same]))
        same++;
    cr_assert_eq(same, expected.count, "%s: instruction %d differs", label, same);
    return round_up((int64_t)code->entry + found.bytes, CACHE_LINE);
}

/* Sizes are mostly small, and sometimes long enough for loops, packing and dot products. */
static int random_size(random_source *random)
{
    return random_between(random, 1, 2 << random_below(random, 7));
}

static void list_random_kernel(FILE *out, int number, const target *t, listed_kernel *kernel)
{
    static ir_program ir;
    static gemm_plan plans[ALL_PLANS];
    static random_source random = {1};
    const int m = random_size(&random), n = random_size(&random), k = random_size(&random);
    const gemm_problem p = random_problem(&random, number % TYPE_COUNT, m, n, k);
    const int count = xs_plan(&p, random_offsets(&random), t, plans, ALL_PLANS);
    *kernel = (listed_kernel){p, {malloc(MAX_KERNEL_BYTES), MAX_KERNEL_BYTES}};
    cr_assert(xs_generate(&p, &plans[random_below(&random, count)], t, &ir, &kernel->code), "%s",
              problem_text(&p));

    char name[24];
    snprintf(name, sizeof name, "kernel%d", number);
    const listing_form form = number < KERNELS / 2 ? FORM_ASSEMBLY : FORM_READABLE;
    cr_assert(xs_x86_list(&(listing_order){out, form, name}, &ir, t));
}

static void run(char *const arguments[])
{
    pid_t child;
    int status = -1;
    cr_assert_eq(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0, "%s failed", arguments[0]);
}

/* Works in a directory of its own, which stays if the assembler refuses the file. */
static void check_round_trip(const target *t)
{
    static listed_kernel kernels[KERNELS];
    static uint8_t assembled[KERNELS * MAX_KERNEL_BYTES];
    char directory[] = "/tmp/xsmm-listing-XXXXXX";
    cr_assert(mkdtemp(directory) && chdir(directory) == 0);
    FILE *source = fopen("kernels.s", "w");
    for (int i = 0; i < KERNELS; i++)
        list_random_kernel(source, i, t, &kernels[i]);
    fclose(source);

    run((char *[]){"as", "--fatal-warnings", "-o", "kernels", "kernels.s", NULL});
    run((char *[]){"objcopy", "-O", "binary", "-j", ".text", "kernels", NULL});
    FILE *binary = fopen("kernels", "r");
    const uint8_t *end = assembled + fread(assembled, 1, sizeof assembled, binary);
    fclose(binary);
    cr_assert(remove("kernels") == 0 && remove("kernels.s") == 0 && remove(directory) == 0);

    const uint8_t *next = assembled;
    for (int i = 0; i < KERNELS; i++) {
        next += compare(&kernels[i], next, end);
        free(kernels[i].code.bytes);
    }
}

Test(listing, avx2_reassembles_to_the_generated_instructions)
{
    check_round_trip(&xs_target_avx2);
}

Test(listing, avx512_reassembles_to_the_generated_instructions)
{
    check_round_trip(&xs_target_avx512);
}
