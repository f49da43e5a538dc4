/* Ends a tile: C = alpha * sums + beta * C. */
#ifndef XS_GEMM_EPILOGUE_H
#define XS_GEMM_EPILOGUE_H

#include "jit/gemm/tile.h"

enum { EPILOGUE_REGISTERS = 3 }; /* beyond the accumulators */

/* A complex column has two columns of accumulators: A times B's real, then its imaginary part. */
void xs_epilogue(ir_program *ir, const gemm_problem *p, const tile_output *out);

#endif
