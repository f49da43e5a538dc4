/* Asks our own copy of the policy, which has read the same environment as the library's. */
#ifndef XSMM_FATE_H
#define XSMM_FATE_H

#include "jit/problem.h"

/* Whether the library would compute this valid problem itself. */
bool library_takes(const gemm_problem *p);

#endif
