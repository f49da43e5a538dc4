/* Kernels compiled ahead of time, which take the sizes at run time. With fused multiply-add they
 * give the same bits as generated kernels. */
#ifndef XS_GENERIC_H
#define XS_GENERIC_H

#include "jit/problem.h"

/* Takes any valid problem, empty ones and alpha = 0 included. */
typedef void generic_kernel(const gemm_problem *p, const gemm_operands *x);

typedef struct {
    generic_kernel *of[TYPE_COUNT];
} generic_kernels;

extern const generic_kernels xs_generic_baseline, xs_generic_avx2, xs_generic_avx512;

#endif
