/* The order of arithmetic that defines our results, one element at a time. */
#ifndef TEST_REFERENCE_H
#define TEST_REFERENCE_H

#include "matrix.h"

typedef struct {
    matrix a, b, c, alpha, beta;
} gemm_matrices;

/* What C[i, j] becomes. Raises the floating-point flags that a kernel may raise for it. */
number reference_element(const gemm_problem *p, const gemm_matrices *x, int64_t i, int64_t j);

/* How far either part of that element may lie from the result of any other order. */
double reference_tolerance(const gemm_problem *p, const gemm_matrices *x, int64_t i, int64_t j);

#endif
