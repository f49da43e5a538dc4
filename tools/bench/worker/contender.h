/* The three ways to reach a library under test. It arrives through LD_PRELOAD. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "shape.h"

typedef enum { VIA_BLAS, VIA_XSMM_KERNEL, VIA_MKL_KERNEL, INTERFACE_COUNT } interface;

typedef void gemm_function(const char *, const char *, const int *, const int *, const int *,
                           const void *, const void *, const int *, const void *, const int *,
                           const void *, void *, const int *, size_t, size_t);

/* The layout of LIBXSMM 2.0's libxsmm_gemm_param. */
typedef struct {
    void *op[4], *a[6], *b[6], *c[6];
} xsmm_param;

/* Returns INTERFACE_COUNT for an unknown name. */
interface interface_named(const char *name);

/* Finds the code to call, and returns false if the library has none for this shape. */
bool contender_prepare(interface via, shape *s);

/* Inline, so that the timed loop makes no call but the library's. */
static inline void contender_call(interface via, const shape *s, operands x)
{
    static xsmm_param param;
    if (via == VIA_BLAS) {
        ((gemm_function *)s->code)(&s->trans[0], &s->trans[1], &s->m, &s->n, &s->k, &s->alpha_arg,
                                   x.a, &s->lda, x.b, &s->ldb, &s->beta_arg, x.c, &s->ldc, 1, 1);
    } else if (via == VIA_XSMM_KERNEL) {
        param.a[0] = x.a, param.b[0] = x.b, param.c[0] = x.c;
        ((void (*)(xsmm_param *))s->code)(&param);
    } else {
        ((void (*)(void *, void *, void *, void *))s->code)(s->jitter, x.a, x.b, x.c);
    }
}

#endif
