#ifndef XSMM_DUEL_H
#define XSMM_DUEL_H

#include "jit/problem.h"

/* Times a problem on `symbol` in the file `blas` and on `library`, with the same operands, and
 * stores by how many seconds a call to the BLAS is slower. Both stay loaded. */
bool duel(const gemm_problem *p, const char *blas, const char *symbol, const char *library,
          double *difference);

#endif
