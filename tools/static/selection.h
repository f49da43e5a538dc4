/* The kernels that make's variables ask for. */
#ifndef STATIC_SELECTION_H
#define STATIC_SELECTION_H

#include "jit/problem.h"

enum { MOST_PROBLEMS = 20000 };

typedef struct {
    double scalars[2][2]; /* alpha and beta, as each real type rounds them */
    int count;
    gemm_problem problems[MOST_PROBLEMS]; /* each once, in the order of compare_shapes */
} selection;

/* Reads MNK, M, N, K, ALPHA, BETA and PRECISION from the environment, where each has the prefix
 * STATIC_. Exits if one is wrong. */
const selection *read_selection(void);

#endif
