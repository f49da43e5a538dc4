#include "api/gemm_omp.h"

#include "api/gemm.h"
#include "libxsmm_gemm.h"

/* Cuts the longer side of C, so that the factor that every member reads whole is the smaller. */
static void multiply_share(const void *job, team_member member)
{
    gemm_call call = call_for(member, job);
    gemm_problem *p = &call.problem;
    gemm_operands *x = &call.operands;
    const matrix_strides c = strides_of(p->type, TRANS_NONE, p->ldc);
    if (p->m > p->n) {
        const share rows = share_of(member, p->m, CACHE_LINE / c.row);
        x->a = (const char *)x->a + rows.first * strides_of(p->type, p->transa, p->lda).row;
        x->c = (char *)x->c + rows.first * c.row;
        p->m = rows.count;
    } else {
        const share columns = share_of(member, p->n, 1);
        x->b = (const char *)x->b + columns.first * strides_of(p->type, p->transb, p->ldb).column;
        x->c = (char *)x->c + columns.first * c.column;
        p->n = columns.count;
    }
    if (p->m && p->n)
        xs_api_multiply(&call);
}

static void multiply(const char *caller, const gemm_request *r, const void *a, const void *b,
                     void *c)
{
    gemm_call call;
    if (!xs_api_read_gemm(caller, r, &call) || !r->m || !r->n)
        return;
    call.operands.a = a, call.operands.b = b, call.operands.c = c;
    if (c && ((a && b) || !reads_factors(&call.problem)))
        xs_run_in_team(multiply_share, &call, nanoseconds_for(&call.problem));
    else
        xs_api_complain("%s: a matrix is NULL", caller);
}

#define MULTIPLY(input, output)                                                                 \
    const libxsmm_blasint rows = m ? *m : -1, terms = k ? *k : rows;                            \
    multiply(__func__,                                                                          \
             &(gemm_request){input, output, transa, transb, rows, n ? *n : terms, terms, alpha, \
                             lda, ldb, beta, ldc},                                              \
             a, b, c)

void libxsmm_dgemm_omp(const char *transa, const char *transb, const libxsmm_blasint *m,
                       const libxsmm_blasint *n, const libxsmm_blasint *k, const double *alpha,
                       const double *a, const libxsmm_blasint *lda, const double *b,
                       const libxsmm_blasint *ldb, const double *beta, double *c,
                       const libxsmm_blasint *ldc)
{
    MULTIPLY(LIBXSMM_DATATYPE_F64, LIBXSMM_DATATYPE_F64);
}

void libxsmm_sgemm_omp(const char *transa, const char *transb, const libxsmm_blasint *m,
                       const libxsmm_blasint *n, const libxsmm_blasint *k, const float *alpha,
                       const float *a, const libxsmm_blasint *lda, const float *b,
                       const libxsmm_blasint *ldb, const float *beta, float *c,
                       const libxsmm_blasint *ldc)
{
    MULTIPLY(LIBXSMM_DATATYPE_F32, LIBXSMM_DATATYPE_F32);
}

void libxsmm_xgemm_omp(libxsmm_datatype iprec, libxsmm_datatype oprec, const char *transa,
                       const char *transb, const libxsmm_blasint *m, const libxsmm_blasint *n,
                       const libxsmm_blasint *k, const void *alpha, const void *a,
                       const libxsmm_blasint *lda, const void *b, const libxsmm_blasint *ldb,
                       const void *beta, void *c, const libxsmm_blasint *ldc)
{
    MULTIPLY(iprec, oprec);
}
