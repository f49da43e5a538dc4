/* Calls the real BLAS on a problem of our own making. */
#ifndef XS_BLAS_H
#define XS_BLAS_H

#include "policy/call.h"

enum { CBLAS_ROW_MAJOR = 101, CBLAS_COLUMN_MAJOR = 102, CBLAS_NO_TRANS = 111 };

#define FORTRAN_PARAMETERS                                                                 \
    const char *transa, const char *transb, const void *m, const void *n, const void *k,   \
        const void *alpha, const void *a, const void *lda, const void *b, const void *ldb, \
        const void *beta, void *c, const void *ldc

#define CBLAS_PARAMETERS(scalar)                                                                  \
    int64_t order, int64_t transa, int64_t transb, int64_t m, int64_t n, int64_t k, scalar alpha, \
        const void *a, int64_t lda, const void *b, int64_t ldb, scalar beta, void *c, int64_t ldc

enum { MOST_WORDS = 15 };

/* The arguments of any routine, in either form. Integers and reals have registers of their own,
 * a callee ignores what it does not take, and a 64-bit value begins with its lower half. So one
 * prototype suits every list of arguments, both precisions and both widths of integer. */
typedef struct {
    routine *address;
    double reals[2];
    int64_t words[MOST_WORDS];
    int64_t values[MOST_ARGUMENTS]; /* Fortran's words point here, so a call cannot be moved */
} blas_call;

void xs_blas_prepare(blas_call *call, blas_routine blas, const gemm_problem *p,
                     const gemm_operands *x);

static inline void make_blas_call(const blas_call *call)
{
    typedef int64_t word;
    typedef void any_routine(double, double, word, word, word, word, word, word, word, word, word,
                             word, word, word, word, word, word);
    const word *w = call->words;
    ((any_routine *)call->address)(call->reals[0], call->reals[1], w[0], w[1], w[2], w[3], w[4],
                                   w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13], w[14]);
}

/* Both in one. */
void xs_blas_run(blas_routine blas, const gemm_problem *p, const gemm_operands *x);

#endif
