/* The definitions of the routines, element by element. */
#ifndef XSMM_EQUATIONS_H
#define XSMM_EQUATIONS_H

#include "routines.h"

/* alpha A B + beta C, or with B A if A is on the right. Without a C, beta is 0. */
equation product_update;

/* alpha A A' + beta C */
equation rank_k_update;

/* alpha A B' + alpha B A' + beta C */
equation rank_2k_update;

/* The X of A X = alpha B, or of X A = alpha B. Putting it back in bounds the residual however A is
 * conditioned, which comparing two solutions would not. */
equation solution;

#endif
