/* Calls the real BLAS on a problem of our own making. */
#ifndef XS_BLAS_H
#define XS_BLAS_H

#include "policy/call.h"

enum { CBLAS_ROW_MAJOR = 101, CBLAS_COLUMN_MAJOR = 102, CBLAS_NO_TRANS = 111 };

#define FORTRAN_PARAMETERS                                                                 \
    const char *transa, const char *transb, const void *m, const void *n, const void *k,   \
        const void *alpha, const void *a, const void *lda, const void *b, const void *ldb, \
        const void *beta, void *c, const void *ldc

#define CBLAS_PARAMETERS(scalar)                                                                  \
    int64_t order, int64_t transa, int64_t transb, int64_t m, int64_t n, int64_t k, scalar alpha, \
        const void *a, int64_t lda, const void *b, int64_t ldb, scalar beta, void *c, int64_t ldc

void xs_blas_run(blas_routine blas, const gemm_problem *p, const gemm_operands *x);

#endif
