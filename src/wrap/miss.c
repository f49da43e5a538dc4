#include "wrap/miss.h"

#include "policy/dispatch.h"
#include "wrap/no_blas.h"

typedef void fortran_gemm(const char *transa, const char *transb, const void *m, const void *n,
                          const void *k, const void *alpha, const void *a, const void *lda,
                          const void *b, const void *ldb, const void *beta, void *c,
                          const void *ldc, size_t transa_length, size_t transb_length);

/* Returns the routine that must finish the call. NULL means that it is done, or is `*orphaned`. */
XS_INLINE routine *handle(route *r, const gemm_call *call, bool *orphaned)
{
    const call_path path = dispatch(call);
    if (path == PATH_JIT)
        return NULL;
    routine *real = routine_for(r, call->site);
    if (real)
        count_forwarded(path);
    *orphaned = !real;
    return real;
}

void xs_fortran_miss(route *r, const fortran_arguments *f, const void *site)
{
    const gemm_call call = fortran_call(f, r->type, width_for(r, site), site);
    const gemm_operands *x = &f->operands;
    bool orphaned = false;
    fortran_gemm *real = (fortran_gemm *)handle(r, &call, &orphaned);
    if (real)
        real(f->transa, f->transb, f->m, f->n, f->k, x->alpha, x->a, f->lda, x->b, f->ldb, x->beta,
             x->c, f->ldc, 1, 1);
    else if (orphaned)
        xs_fortran_without_blas(&call);
}

#define FORWARD_CBLAS(scalar, alpha, beta)                                                       \
    ((void (*)(CBLAS_PARAMETERS(scalar)))real)(c->order, c->transa, c->transb, c->m, c->n, c->k, \
                                               alpha, x->a, c->lda, x->b, c->ldb, beta, x->c,    \
                                               c->ldc)

void xs_cblas_miss(route *r, const cblas_arguments *c, const void *site)
{
    const gemm_call call = cblas_call(c, r->type, width_for(r, site), site);
    const gemm_operands *x = &c->operands;
    bool orphaned = false;
    routine *real = handle(r, &call, &orphaned);
    if (orphaned)
        xs_cblas_without_blas(&call, (int)c->order);
    else if (real && r->type == TYPE_F32)
        FORWARD_CBLAS(float, *(const float *)x->alpha, *(const float *)x->beta);
    else if (real && r->type == TYPE_F64)
        FORWARD_CBLAS(double, *(const double *)x->alpha, *(const double *)x->beta);
    else if (real)
        FORWARD_CBLAS(const void *, x->alpha, x->beta);
}
