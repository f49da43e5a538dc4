/* Stands in for a BLAS that is not there: computes any size, and reports bad arguments. */
#ifndef XS_NO_BLAS_H
#define XS_NO_BLAS_H

#include "policy/call.h"

void xs_fortran_without_blas(const gemm_call *call);
void xs_cblas_without_blas(const gemm_call *call, int order);

#endif
