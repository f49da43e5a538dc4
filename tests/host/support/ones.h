/* Checks dgemm without the rest of the support code, which refers to every GEMM name. */
#ifndef ONES_H
#define ONES_H

#include "blas.h"

/* Squares a small and a large matrix of ones through entry. */
void check_ones(fortran_gemm *entry);

#endif
