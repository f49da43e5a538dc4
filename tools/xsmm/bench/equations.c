#include "equations.h"

#include <math.h>

static void add_term(residual *r, number x, number y)
{
    r->value += x * y;
    r->magnitude += (fabsl(creall(x)) + fabsl(cimagl(x))) * (fabsl(creall(y)) + fabsl(cimagl(y)));
}

static void add_product(residual *r, double factor, matrix x, matrix y, int64_t row, int64_t column)
{
    for (int64_t l = 0; l < x.columns; l++)
        add_term(r, factor * element_of(&x, row, l), element_of(&y, l, column));
}

static void add_product_with_a(residual *r, const blas_call *call, double factor, matrix other,
                               int64_t row, int64_t column)
{
    const matrix a = call->operands[OPERAND_A];
    add_product(r, factor, call->is_right ? other : a, call->is_right ? a : other, row, column);
}

/* beta C - result, to which an update adds its products. */
static residual change_of(const blas_call *call, const matrix *result, int64_t row, int64_t column)
{
    residual r = {-element_of(result, row, column)};
    if (call->beta != 0)
        add_term(&r, call->beta, element_of(&call->operands[OPERAND_C], row, column));
    return r;
}

residual product_update(const blas_call *call, const matrix *result, int64_t row, int64_t column)
{
    residual r = change_of(call, result, row, column);
    add_product_with_a(&r, call, call->alpha, call->operands[OPERAND_B], row, column);
    return r;
}

residual rank_k_update(const blas_call *call, const matrix *result, int64_t row, int64_t column)
{
    const matrix a = call->operands[OPERAND_A];
    residual r = change_of(call, result, row, column);
    add_product(&r, call->alpha, a, transposed(a), row, column);
    return r;
}

residual rank_2k_update(const blas_call *call, const matrix *result, int64_t row, int64_t column)
{
    const matrix a = call->operands[OPERAND_A], b = call->operands[OPERAND_B];
    residual r = change_of(call, result, row, column);
    add_product(&r, call->alpha, a, transposed(b), row, column);
    add_product(&r, call->alpha, b, transposed(a), row, column);
    return r;
}

residual solution(const blas_call *call, const matrix *result, int64_t row, int64_t column)
{
    residual r = {0};
    add_term(&r, -call->alpha, element_of(&call->operands[OPERAND_B], row, column));
    add_product_with_a(&r, call, 1, *result, row, column);
    return r;
}
