/* Stands in for a BLAS that is not there: computes any size, and reports bad arguments. */
#ifndef XS_NO_BLAS_H
#define XS_NO_BLAS_H

#include "policy/call.h"

/* Stands for the Fortran interface. CBLAS's order is any int. */
#define NO_ORDER INT64_MIN

void xs_without_blas(const gemm_call *call, int64_t order);

#endif
