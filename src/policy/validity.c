#include "policy/validity.h"

static argument_kind bad_size(const gemm_problem *p)
{
    const bool is_turned = p->options & OPTION_VECTORS && p->transa != TRANS_NONE;
    if (takes(p->routine, ARGUMENT_M))
        return (is_turned ? p->k : p->m) < 0 ? ARGUMENT_M : ARGUMENT_N;
    return p->m < 0 ? ARGUMENT_N : ARGUMENT_K;
}

static argument_kind bad_stride(const gemm_problem *p)
{
    const int64_t rows_of_a = p->transa != TRANS_NONE || p->options & OPTION_RIGHT ? p->k : p->m;
    if (p->lda < max_of(rows_of_a, 1))
        return ARGUMENT_LDA;
    if (p->options & OPTION_VECTORS)
        return !p->ldb ? ARGUMENT_INCB : !p->ldc ? ARGUMENT_INCC : NO_ARGUMENT;
    /* A routine without B has a copy of another operand's stride there. */
    if (p->ldb < max_of(p->options & OPTION_RANK_UPDATE ? rows_of_a : p->m, 1))
        return takes(p->routine, ARGUMENT_B) ? ARGUMENT_LDB : ARGUMENT_LDC;
    return p->ldc < max_of(p->m, 1) ? ARGUMENT_LDC : NO_ARGUMENT;
}

int xs_invalid_routine_argument(const gemm_problem *p)
{
    if (p->transb != TRANS_NONE)
        return p->transb;
    const argument_kind bad = (p->m | p->n | p->k) < 0 ? bad_size(p) : bad_stride(p);
    return bad ? position_of(p->routine, bad) : 0;
}
