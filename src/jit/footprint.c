#include "jit/footprint.h"

static footprint matrix(const gemm_problem *p, transposition trans, int64_t ld, int64_t rows,
                        int64_t columns)
{
    return (footprint){rows, columns, 0, strides_of(p->type, trans, ld)};
}

/* Under a negative increment, the first element is the last in memory. */
static footprint vector(const gemm_problem *p, int64_t increment, int64_t length)
{
    footprint f = matrix(p, TRANS_PLAIN, increment, length, 1);
    f.first = increment < 0 ? (1 - length) * f.strides.row : 0;
    return f;
}

footprint xs_footprint(const gemm_problem *p, argument_kind operand)
{
    const bool is_right = p->options & OPTION_RIGHT;
    if (operand == ARGUMENT_A)
        return matrix(p, p->transa, p->lda, is_right ? p->n : p->m, p->k);
    if (p->options & OPTION_VECTORS)
        return operand == ARGUMENT_B ? vector(p, p->ldb, p->k) : vector(p, p->ldc, p->m);
    if (operand == ARGUMENT_C)
        return matrix(p, TRANS_NONE, p->ldc, p->m, p->n);
    if (p->options & OPTION_RANK_UPDATE)
        return matrix(p, p->transa, p->ldb, p->m, p->k);
    return matrix(p, p->transb, p->ldb, is_right ? p->m : p->k, p->n);
}
