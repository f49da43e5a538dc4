/* Calls that the entry points could not finish: ours without a kernel at hand, and the BLAS's. */
#ifndef XS_MISS_H
#define XS_MISS_H

#include "wrap/arguments.h"

#define CBLAS_PARAMETERS(scalar)                                                                  \
    int64_t order, int64_t transa, int64_t transb, int64_t m, int64_t n, int64_t k, scalar alpha, \
        const void *a, int64_t lda, const void *b, int64_t ldb, scalar beta, void *c, int64_t ldc

void xs_fortran_miss(route *r, const fortran_arguments *f, const void *site);
void xs_cblas_miss(route *r, const cblas_arguments *c, const void *site);

#endif
