/* A recipe computes a routine in three kinds of step. One cook carries the steps out on the generic
 * kernels, another turns them into a single generated kernel, and both give the same bits. */
#ifndef XS_RECIPE_H
#define XS_RECIPE_H

#include "jit/gemm/tiling.h"
#include "jit/generic/kernels.h"

/* Strides are in bytes. Two operands of one step never share a base, so a routine with fewer than
 * three matrices gets one of them again as B. */
typedef struct {
    ir_base base;
    int64_t offset, row, column;
    int64_t rows, columns;
} matrix_ref;

typedef enum { BY_ZERO, BY_ONE, BY_MINUS_ONE, BY_ALPHA, BY_BETA } multiplier;

typedef struct {
    matrix_ref matrix;
    matrix_part half;
    bool has_unit_diagonal;
} triangle_ref;

typedef struct kitchen kitchen;

/* C = alpha * A * B + beta * C, as a problem in which C is contiguous. */
typedef struct {
    gemm_problem problem;
    const matrix_ref *a, *b, *c;
    multiplier alpha, beta;
} product_step;

/* to = from + beta * to, or just beta * to if `from` is NULL. */
typedef struct {
    const matrix_ref *to, *from;
    multiplier beta;
    matrix_part where;
} move_step;

/* B = alpha * B * T, or alpha * B * inverse(T), for an upper T of at most TRIANGLE_ORDER. Each
 * column takes the terms of those before it in order; a solve multiplies by the reciprocal. */
typedef struct {
    matrix_ref b, t;
    multiplier alpha;
    bool solves, has_unit_diagonal;
} triangle_step;

typedef struct {
    void (*product)(kitchen *k, const product_step *step);
    void (*move)(kitchen *k, const move_step *step);
    void (*triangle)(kitchen *k, const triangle_step *step);
} cook;

struct kitchen {
    const cook *cook;
    const gemm_problem *p;
    int element;        /* bytes */
    bool is_running;    /* else scratch is the kernel's, and the caller needs no room for it */
    int scratch_in_use; /* bytes */
};

typedef void recipe(kitchen *k);

#define DECLARE_RECIPE(name, ...) recipe xs_recipe_##name;
EACH_ROUTINE(DECLARE_RECIPE, )

/* Follows the recipe for the kitchen's problem. */
void xs_cook(kitchen *k);

void xs_product(kitchen *k, matrix_ref c, multiplier beta, multiplier alpha, matrix_ref a,
                matrix_ref b);
void xs_move(kitchen *k, matrix_ref to, multiplier beta, matrix_ref from, matrix_part where);

/* As a triangle_step, for any order and either half. */
void xs_triangular(kitchen *k, matrix_ref b, multiplier alpha, triangle_ref t, bool solves);

/* Declares `name`, a matrix in scratch that lasts until RELEASE_SCRATCH(name). */
#define TAKE_SCRATCH(k, name, rows, columns)                                                 \
    const int name##_mark = (k)->scratch_in_use;                                             \
    char name##_space[(k)->is_running ? (rows) * (columns) * (k)->element + CACHE_LINE : 1]; \
    const matrix_ref name = xs_scratch(k, name##_space, rows, columns)
#define RELEASE_SCRATCH(k, name) ((k)->scratch_in_use = name##_mark)

matrix_ref xs_scratch(kitchen *k, char *space, int64_t rows, int64_t columns);

XS_INLINE matrix_ref matrix_at(const kitchen *k, ir_base base, transposition trans, int64_t ld,
                               int64_t rows, int64_t columns)
{
    const matrix_strides s = strides_of(k->p->type, trans, ld);
    return (matrix_ref){
        base, 0, rows > 1 ? s.row : k->element, columns > 1 ? s.column : k->element, rows, columns};
}

/* Under a negative increment, the first element is the last in memory. */
XS_INLINE matrix_ref vector_at(const kitchen *k, ir_base base, int64_t increment, int64_t length)
{
    matrix_ref x = matrix_at(k, base, TRANS_PLAIN, increment, length, 1);
    x.offset = x.row < 0 ? (1 - length) * x.row : 0;
    return x;
}

/* The call's operands, with their sizes and increments: op(A) too. */
XS_INLINE matrix_ref operand(const kitchen *k, ir_base base)
{
    const gemm_problem *p = k->p;
    const bool has_vectors = p->options & OPTION_VECTORS;
    if (base == BASE_A)
        return matrix_at(k, base, p->transa, p->lda, p->options & OPTION_RIGHT ? p->n : p->m, p->k);
    if (has_vectors)
        return vector_at(k, base, base == BASE_B ? p->ldb : p->ldc, base == BASE_B ? p->k : p->m);
    if (base == BASE_B && p->options & OPTION_RANK_UPDATE)
        return matrix_at(k, base, p->transa, p->ldb, p->m, p->k);
    return matrix_at(k, base, TRANS_NONE, base == BASE_B ? p->ldb : p->ldc, p->m, p->n);
}

static inline scalar_class class_of(const kitchen *k, multiplier by)
{
    const scalar_class CLASSES[] = {SCALAR_ZERO, SCALAR_ONE, SCALAR_OTHER, k->p->alpha, k->p->beta};
    return CLASSES[by];
}

static inline matrix_part stored_half(const kitchen *k)
{
    return k->p->options & OPTION_UPPER ? UPPER_TRIANGLE : LOWER_TRIANGLE;
}

static inline matrix_part mirrored(matrix_part r)
{
    return r == WHOLE ? WHOLE : r == LOWER_TRIANGLE ? UPPER_TRIANGLE : LOWER_TRIANGLE;
}

static inline matrix_ref transposed(matrix_ref x)
{
    return (matrix_ref){x.base, x.offset, x.column, x.row, x.columns, x.rows};
}

static inline matrix_ref rows_of(matrix_ref x, int64_t first, int64_t count)
{
    return (matrix_ref){x.base, x.offset + first * x.row, x.row, x.column, count, x.columns};
}

static inline matrix_ref columns_of(matrix_ref x, int64_t first, int64_t count)
{
    return transposed(rows_of(transposed(x), first, count));
}

/* With its columns in reverse order. */
static inline matrix_ref backwards(matrix_ref x)
{
    x.offset += (x.columns - 1) * x.column;
    x.column = -x.column;
    return x;
}

static inline matrix_ref diagonal_block(matrix_ref x, int64_t first, int64_t order)
{
    return columns_of(rows_of(x, first, order), first, order);
}

/* The size of the fewest equal blocks, of at most `most`, that cover `extent`. */
static inline int64_t block_size(int64_t extent, int64_t most)
{
    return extent <= most ? extent
                          : min_of(round_up(divide_up(extent, divide_up(extent, most)), 8), most);
}

#endif
