/* Where the elements of a valid problem's operands lie, for any routine. */
#ifndef XS_FOOTPRINT_H
#define XS_FOOTPRINT_H

#include "jit/signature.h"

/* Of op(X), in bytes. A vector is one column. */
typedef struct {
    int64_t rows, columns, first;
    matrix_strides strides;
} footprint;

/* `operand` is ARGUMENT_A, ARGUMENT_B or ARGUMENT_C. */
footprint xs_footprint(const gemm_problem *p, argument_kind operand);

static inline int64_t offset_in(const footprint *f, int64_t row, int64_t column)
{
    return f->first + row * f->strides.row + column * f->strides.column;
}

/* Whether an element lies in the triangle that the options name, or on its diagonal. */
static inline bool is_in_triangle(const gemm_problem *p, int64_t row, int64_t column)
{
    return p->options & OPTION_UPPER ? row <= column : row >= column;
}

static inline bool is_in_result(const gemm_problem *p, int64_t row, int64_t column)
{
    return !(p->options & OPTION_RANK_UPDATE) || is_in_triangle(p, row, column);
}

#endif
