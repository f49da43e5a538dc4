#include "jit/error_bound.h"

#include <float.h>

static double magnitude(double x)
{
    return __builtin_fabs(x);
}

/* The sum of the parts' magnitudes, which is never less than the modulus. */
static double size_at(scalar_type type, const void *matrix, int64_t offset)
{
    double size = 0;
    for (int part = 0; part < reals_per_element(type); part++)
        size += magnitude(part_of(type, (const char *)matrix + offset, part));
    return size;
}

/* Any order of summing k terms errs by at most k roundings of the sum of their sizes. Each result
 * may, the scaling takes a few more, and each product may underflow. */
deviation xs_deviation(const gemm_problem *p, const gemm_operands *x, const int64_t at[2],
                       const void *one, const void *other)
{
    const bool single = real_bytes(p->type) == 4;
    const matrix_strides a = strides_of(p->type, p->transa, p->lda);
    const matrix_strides b = strides_of(p->type, p->transb, p->ldb);
    const double alpha = size_at(p->type, x->alpha, 0),
                 terms = (double)(p->k + 4) * reals_per_element(p->type);
    double sum = 0, kept = 0;
    for (int64_t l = 0; l < p->k && p->alpha != SCALAR_ZERO; l++)
        sum += size_at(p->type, x->a, at[0] * a.row + l * a.column) *
               size_at(p->type, x->b, l * b.row + at[1] * b.column);
    if (p->beta != SCALAR_ZERO)
        kept = size_at(p->type, x->beta, 0) *
               size_at(p->type, x->c, (at[0] + at[1] * p->ldc) * element_bytes(p->type));

    const double size = alpha * sum + kept, largest = single ? FLT_MAX : DBL_MAX;
    if (!(size < largest / 2 && sum < largest / 2)) /* where it may overflow, any result is fair */
        return (deviation){0};
    deviation d = {.bound = terms * ((single ? FLT_EPSILON : DBL_EPSILON) * size +
                                     (alpha + 1) * (single ? FLT_MIN : DBL_MIN))};
    for (int part = 0; part < reals_per_element(p->type); part++)
        d.error += magnitude(part_of(p->type, one, part) - part_of(p->type, other, part));
    return d;
}
