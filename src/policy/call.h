/* One call, and what may become of it. */
#ifndef XS_CALL_H
#define XS_CALL_H

#include "jit/problem.h"

typedef void routine(void); /* of any type */

typedef struct {
    routine *gemm; /* NULL if there is no BLAS */
    const char *symbol;
    bool is_cblas, is_wide;
} blas_routine;

typedef struct {
    gemm_problem problem; /* as the caller gave it, so perhaps invalid */
    gemm_operands operands;
    const void *site;                            /* the return address */
    blas_routine (*find_blas)(const void *site); /* what the call would have reached without us */
} gemm_call;

typedef enum {
    PATH_JIT,
    PATH_GENERIC,
    /* The reasons for forwarding. */
    PATH_LARGE,
    PATH_INVALID,
    PATH_DISABLED,
    PATH_TARGET,
    PATH_NESTED, /* the BLAS calls itself while we watch it; never reported */
    PATH_COUNT
} call_path;

static inline const char *path_name(call_path path)
{
    static const char *const NAMES[PATH_COUNT] = {"jit",     "generic",  "large",
                                                  "invalid", "disabled", "target"};
    return NAMES[path];
}

XS_INLINE bool is_transposition(transposition letter)
{
    return letter == TRANS_NONE || letter == TRANS_PLAIN || letter == TRANS_CONJUGATE;
}

/* The position of the first invalid argument in the Fortran routine's list, or 0. */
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

#endif
