/* C = alpha * A * B + beta * C, where one factor is sparse and its pattern is fixed.
 *
 * A pattern may outgrow a program, so a product is a sequence of kernels (a, b, c), to be run in
 * order. Each fits MAX_KERNEL_BYTES. Sums ascend in k, as GEMM's do, whatever the plan. */
#ifndef XS_SPARSE_EMIT_H
#define XS_SPARSE_EMIT_H

#include "jit/sparse/plan.h"

/* Begins and fills the program with the plan's next part. There is at least one. Returns whether
 * another follows. */
bool xs_sparse_emit(sparse_plan *plan, ir_program *ir);

#endif
