/* The cook that writes a kernel. */
#ifndef XS_RECIPE_EMIT_H
#define XS_RECIPE_EMIT_H

#include "jit/gemm/plan.h"

/* As xs_generate, for a routine with a recipe. No size is 0, and alpha is not 0. */
bool xs_generate_recipe(const gemm_problem *p, line_offsets offsets, const target *t,
                        ir_program *ir, code_buffer *code);

#endif
