#include "policy/blas.h"

static int64_t cblas_trans(transposition trans)
{
    return CBLAS_NO_TRANS + (trans == TRANS_PLAIN) + 2 * (trans == TRANS_CONJUGATE);
}

#define RUN_CBLAS(scalar, alpha, beta)                                                        \
    ((void (*)(CBLAS_PARAMETERS(scalar)))blas.gemm)(                                          \
        CBLAS_COLUMN_MAJOR, cblas_trans(p->transa), cblas_trans(p->transb), p->m, p->n, p->k, \
        alpha, x->a, p->lda, x->b, p->ldb, beta, x->c, p->ldc)

/* A 64-bit integer begins with its lower half, so these calls suit either width. */
void xs_blas_run(blas_routine blas, const gemm_problem *p, const gemm_operands *x)
{
    const char letters[] = {(char)(p->transa - 'a' + 'A'), (char)(p->transb - 'a' + 'A')};
    if (!blas.is_cblas)
        ((void (*)(FORTRAN_PARAMETERS, size_t, size_t))blas.gemm)(
            &letters[0], &letters[1], &p->m, &p->n, &p->k, x->alpha, x->a, &p->lda, x->b, &p->ldb,
            x->beta, x->c, &p->ldc, 1, 1);
    else if (p->type == TYPE_F32)
        RUN_CBLAS(float, *(const float *)x->alpha, *(const float *)x->beta);
    else if (p->type == TYPE_F64)
        RUN_CBLAS(double, *(const double *)x->alpha, *(const double *)x->beta);
    else
        RUN_CBLAS(const void *, x->alpha, x->beta);
}
