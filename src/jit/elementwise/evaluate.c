/* Each step of the formula runs over a block of rows, which pays for finding out what it is. */
#include "jit/elementwise/evaluate.h"

#include <string.h>

#include "jit/elementwise/operations.h"

enum { VECTOR = IR_MIN_VECTOR, BLOCK_VECTORS = 16, BLOCK_ROWS = BLOCK_VECTORS * VECTOR / 8 };

typedef double doubles __attribute__((vector_size(VECTOR)));
typedef float singles __attribute__((vector_size(VECTOR)));
typedef uint64_t double_bits __attribute__((vector_size(VECTOR)));
typedef uint32_t single_bits __attribute__((vector_size(VECTOR)));

typedef union {
    doubles d;
    singles s;
    double_bits bits;
    single_bits s_bits;
} vector;

typedef union {
    vector vectors[BLOCK_VECTORS];
    double doubles[BLOCK_ROWS];
    float singles[BLOCK_ROWS];
    char bytes[BLOCK_VECTORS * VECTOR];
} block;

static doubles masked(doubles x, double_bits mask)
{
    return (doubles)((double_bits)x & mask);
}

XS_INLINE vector chosen(double_bits condition, vector x, vector y)
{
    return (vector){.bits = (x.bits & condition) | (y.bits & ~condition)};
}

/* There may be no such instruction, so the errors of the product and the sum are found as Dekker
 * and Knuth did. That differs from rounding once only next to a tie, or at the ends of the range.
 */
XS_INLINE vector fused_doubles(doubles x, doubles y, doubles z)
{
    const double_bits upper = {UINT64_MAX << 27, UINT64_MAX << 27}, size = {INT64_MAX, INT64_MAX};
    const doubles plain = x * y + z;
    const double_bits is_finite = (double_bits)(masked(plain, size) < __builtin_inf());
    x = masked(x, is_finite), y = masked(y, is_finite), z = masked(z, is_finite);

    const doubles x1 = masked(x, upper), x2 = x - x1, y1 = masked(y, upper), y2 = y - y1;
    const doubles product = x * y, sum = product + z, added = sum - product;
    const doubles excess =
        ((sum - added) - product) + (added - z) + (product - x1 * y1 - x1 * y2 - x2 * y1 - x2 * y2);
    return (vector){.d = plain - excess};
}

XS_INLINE vector fused_singles(singles x, singles y, singles z)
{
    typedef double wide __attribute__((vector_size(2 * VECTOR)));
    const wide product = __builtin_convertvector(x, wide) * __builtin_convertvector(y, wide);
    return (vector){
        .s = __builtin_convertvector(product + __builtin_convertvector(z, wide), singles)};
}

XS_INLINE vector root_of(bool single, vector x)
{
    if (single)
        return (vector){.s = {__builtin_sqrtf(x.s[0]), __builtin_sqrtf(x.s[1]),
                              __builtin_sqrtf(x.s[2]), __builtin_sqrtf(x.s[3])}};
    return (vector){.d = {__builtin_sqrt(x.d[0]), __builtin_sqrt(x.d[1])}};
}

#define ARITHMETIC(operator) \
    (single ? (vector){.s = x.s operator y.s } : (vector){.d = x.d operator y.d })
#define HOLDS(operator) (single ? (double_bits)(x.s operator y.s) : (double_bits)(x.d operator y.d))

XS_INLINE vector result_of(ir_code code, bool single, vector x, vector y, vector z)
{
    switch (code) {
    case IR_ADD:
        return ARITHMETIC(+);
    case IR_SUB:
        return ARITHMETIC(-);
    case IR_MUL:
        return ARITHMETIC(*);
    case IR_DIV:
        return ARITHMETIC(/);
    case IR_MAX:
        return chosen(HOLDS(>), x, y);
    case IR_MIN:
        return chosen(HOLDS(<), x, y);
    case IR_SQRT:
        return root_of(single, x);
    case IR_AND:
        return (vector){.bits = x.bits & y.bits};
    case IR_XOR:
        return (vector){.bits = x.bits ^ y.bits};
    case IR_SHIFT: /* always by a constant */
        return single ? (vector){.s_bits = x.s_bits << y.s_bits[0]}
                      : (vector){.bits = x.bits << y.bits[0]};
    default:
        return single ? fused_singles(x.s, y.s, z.s) : fused_doubles(x.d, y.d, z.d);
    }
}

/* Spare lanes repeat the last row, so they raise no floating-point exception of their own. */
enum { MOST_LANES = VECTOR / sizeof(float) };

/* Copies reals that lie so many bytes apart. */
static void copy_reals(char *to, int64_t to_step, const char *from, int64_t from_step,
                       int real_bytes, int64_t count)
{
    if (to_step == real_bytes && from_step == real_bytes)
        memcpy(to, from, count * real_bytes);
    else if (real_bytes == sizeof(float))
        for (int64_t i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, sizeof(float));
    else
        for (int64_t i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, sizeof(double));
}

static void load(block *to, const char *from, operand_steps steps, int64_t rows)
{
    const int real = steps.real_bytes;
    copy_reals(to->bytes, real, from, steps.row_step, real, rows);
    copy_reals(to->bytes + rows * real, real, to->bytes + (rows - 1) * real, 0, real,
               -rows & (MOST_LANES - 1));
}

static void compute(ir_code code, int real_bytes, int64_t rows, block *out,
                    const block *const in[3])
{
    if (code == IR_WIDEN)
        for (int64_t i = rows - 1; i >= 0; i--) /* backwards, since `out` may be the input */
            out->doubles[i] = in[0]->singles[i];
    else if (code == IR_NARROW)
        for (int64_t i = 0; i < rows; i++)
            out->singles[i] = (float)in[0]->doubles[i];
    else
        for (int64_t i = 0; i < rows * real_bytes / VECTOR; i++)
            out->vectors[i] = result_of(code, real_bytes == sizeof(float), in[0]->vectors[i],
                                        in[1]->vectors[i], in[2]->vectors[i]);
}

/* `at` has each operand's address for the first row. */
static void run_block(const formula *f, char *const at[], int64_t rows)
{
    const operand_steps *operands = f->problem->operands;
    block slots[2][MOST_SLOTS], *results[MOST_STEPS] = {slots[0]};
    for (term x = 1; x < f->count; x++) {
        const formula_step *s = &f->steps[x];
        results[x] = &slots[s->is_uniform][s->slot];
        if (s->code != IR_LOAD)
            compute(s->code, f->real_bytes, round_up(rows, MOST_LANES), results[x],
                    (const block *[]){results[s->x], results[s->y], results[s->z]});
        else if (s->source == CONSTANT)
            load(results[x], (const char *)&s->constant, (operand_steps){f->real_bytes}, rows);
        else
            load(results[x], at[s->source], operands[s->source], rows);
    }
    copy_reals(at[OUTPUT], operands[OUTPUT].row_step, results[f->count - 1]->bytes, f->real_bytes,
               f->real_bytes, rows);
}

static void run(const elementwise_problem *p, int result, char *const operands[])
{
    formula f;
    xs_formula_for(&f, p, result);
    char *at[ELEMENTWISE_OPERANDS];
    for (int64_t j = 0; j < p->n; j++)
        for (int64_t i = 0; i < p->m; i += BLOCK_ROWS) {
            for (int role = 0; role < ELEMENTWISE_OPERANDS; role++)
                at[role] = (char *)((uintptr_t)operands[role] + offset_of(p, role, i, j));
            at[OUTPUT] += result * p->second_result;
            run_block(&f, at, min_of(BLOCK_ROWS, p->m - i));
        }
}

/* What the output holds is operand x, like an element, so that an extreme passes over a NaN. */
static void start_results(const elementwise_problem *p, char *results)
{
    const int real = p->operands[OUTPUT].real_bytes;
    const any_real empty = real_of(empty_result(p->operation), real);
    for (int64_t i = 0; i < p->m; i++) {
        vector start = {0}, held = {0};
        memcpy(&start, &empty, real);
        if (p->accumulates) {
            memcpy(&held, results + i * real, real);
            start = result_of(p->operation->code, real == sizeof(float), held, start, start);
        }
        memcpy(results + i * real, &start, real);
    }
}

/* A block's rows must have results of their own, so columns may have to stand in for rows. */
static void reduce(elementwise_problem p, char *const operands[])
{
    const int real = p.operands[OUTPUT].real_bytes;
    if (!p.operands[OUTPUT].row_step)
        p = (elementwise_problem){
            p.operation,
            p.n,
            p.m,
            {[INPUT0] = {real, p.operands[INPUT0].column_step, real}, [OUTPUT] = {real, real}},
            p.second_result,
            p.accumulates};
    for (int result = 0; p.m && result < result_count(p.operation); result++) {
        start_results(&p, operands[OUTPUT] + result * p.second_result);
        run(&p, result, operands);
    }
}

static void transpose_in_place(const elementwise_problem *p, char *matrix)
{
    const int real = p->operands[OUTPUT].real_bytes;
    for (int64_t j = 0; j < p->n; j++)
        for (int64_t i = 0; i < j; i++) {
            char *x = matrix + offset_of(p, INPUT0, i, j), *y = matrix + offset_of(p, OUTPUT, i, j);
            any_real held;
            memcpy(&held, x, real);
            memcpy(x, y, real);
            memcpy(y, &held, real);
        }
}

void xs_evaluate(const elementwise_problem *p, char *const operands[ELEMENTWISE_OPERANDS])
{
    const elementwise_problem joined = joined_columns(*p);
    if (p->operation->kind == REDUCES)
        reduce(*p, operands);
    else if (turns_square(p) && operands[INPUT0] == operands[OUTPUT])
        transpose_in_place(p, operands[OUTPUT]);
    else
        run(&joined, 0, operands);
}
