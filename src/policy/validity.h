/* Checks arguments as the reference BLAS does, in its order. */
#ifndef XS_VALIDITY_H
#define XS_VALIDITY_H

#include "jit/signature.h"

XS_INLINE bool is_transposition(transposition letter)
{
    return letter == TRANS_NONE || letter == TRANS_PLAIN || letter == TRANS_CONJUGATE;
}

/* The next two return the position of the first invalid argument in Fortran's list, or 0. */

XS_INLINE int invalid_argument(const gemm_problem *p)
{
    if (!is_transposition(p->transa))
        return 1;
    if (!is_transposition(p->transb))
        return 2;
    if ((p->m | p->n | p->k) < 0)
        return 3 + (p->m >= 0) + (p->m >= 0 && p->n >= 0);
    if (p->lda < max_of(p->transa == TRANS_NONE ? p->m : p->k, 1))
        return 8;
    if (p->ldb < max_of(p->transb == TRANS_NONE ? p->k : p->n, 1))
        return 10;
    return p->ldc < max_of(p->m, 1) ? 13 : 0;
}

/* For a routine with a recipe. Its transb is TRANS_NONE, or the position of a bad letter. */
int xs_invalid_routine_argument(const gemm_problem *p);

XS_INLINE int first_invalid(const gemm_problem *p)
{
    return p->routine == ROUTINE_gemm ? invalid_argument(p) : xs_invalid_routine_argument(p);
}

#endif
