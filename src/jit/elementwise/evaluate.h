/* Solves an element-wise problem in portable C, where no code can be generated. */
#ifndef XS_ELEMENTWISE_EVALUATE_H
#define XS_ELEMENTWISE_EVALUATE_H

#include "jit/elementwise/problem.h"

void xs_evaluate(const elementwise_problem *p, char *const operands[ELEMENTWISE_OPERANDS]);

#endif
