/* Tells whether two results of one product differ by more than rounding can explain. */
#ifndef XS_ERROR_BOUND_H
#define XS_ERROR_BOUND_H

#include "jit/problem.h"

typedef struct {
    double error, bound; /* the error may be infinite or no number */
} deviation;

/* Compares element (row, column) of two results. `x` holds the operands as they were before. */
deviation xs_deviation(const gemm_problem *p, const gemm_operands *x, const int64_t at[2],
                       const void *one, const void *other);

static inline bool is_explained(deviation d)
{
    return d.error <= d.bound;
}

#endif
