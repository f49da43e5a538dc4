/* What the routines are called and what they take. With a constant id, all of this folds away. */
#ifndef XS_SIGNATURE_H
#define XS_SIGNATURE_H

#include "jit/problem.h"

/* C is whatever the routine writes; B and C are vectors if they have increments. */
typedef enum {
    NO_ARGUMENT,
    ARGUMENT_SIDE,
    ARGUMENT_UPLO,
    ARGUMENT_TRANS,
    ARGUMENT_TRANSB,
    ARGUMENT_DIAG,
    ARGUMENT_M,
    ARGUMENT_N,
    ARGUMENT_K,
    ARGUMENT_ALPHA,
    ARGUMENT_A,
    ARGUMENT_LDA,
    ARGUMENT_B,
    ARGUMENT_LDB,
    ARGUMENT_INCB,
    ARGUMENT_BETA,
    ARGUMENT_C,
    ARGUMENT_LDC,
    ARGUMENT_INCC
} argument_kind;

enum { MOST_ARGUMENTS = 13 };

typedef struct {
    const char *name, *method;
    int longest, reach;
    bool shuns_crowding;
    uint8_t arguments[MOST_ARGUMENTS];
} signature;

#define ARGUMENT_ NO_ARGUMENT
#define PREFIX_13(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                   \
    {                                                                                           \
        ARGUMENT_##a, ARGUMENT_##b, ARGUMENT_##c, ARGUMENT_##d, ARGUMENT_##e, ARGUMENT_##f,     \
            ARGUMENT_##g, ARGUMENT_##h, ARGUMENT_##i, ARGUMENT_##j, ARGUMENT_##k, ARGUMENT_##l, \
            ARGUMENT_##m                                                                        \
    }
#define ARGUMENT_LIST(...) PREFIX_13(__VA_ARGS__, , , , , , , , , , , , , )
#define LIMIT_LIST(longest, reach, shuns_crowding) longest, reach, shuns_crowding
#define SIGNATURE_ROW(name, method, limits, arguments, ...) \
    [ROUTINE_##name] = {#name, method, LIMIT_LIST limits, ARGUMENT_LIST arguments},

static const signature SIGNATURES[ROUTINE_COUNT] = {
    [ROUTINE_gemm] = {"gemm", "jit", INT32_MAX, 1, false,
                      ARGUMENT_LIST(TRANS, TRANSB, M, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC)},
    [ROUTINE_gemm_batch] = {"gemm_batch", "loop", INT32_MAX, 1},
    EACH_ROUTINE(SIGNATURE_ROW, )};

/* From 1, as xerbla counts; 0 if the routine has no such argument. */
XS_INLINE int position_of(routine_id id, argument_kind kind)
{
    int position = 0;
    _Pragma("GCC unroll 13") for (int i = 0; i < MOST_ARGUMENTS; i++) position +=
        SIGNATURES[id].arguments[i] == kind ? i + 1 : 0;
    return position;
}

XS_INLINE bool takes(routine_id id, argument_kind kind)
{
    return position_of(id, kind) != 0;
}

/* As BLAS counts them: a triangle takes half. */
static inline double flops_of(const gemm_problem *p)
{
    const int reals = reals_per_element(p->type);
    return (takes(p->routine, ARGUMENT_B) ? 2.0 : 1.0) * reals * reals * (double)gemm_volume(p);
}

#endif
