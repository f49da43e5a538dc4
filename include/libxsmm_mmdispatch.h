/* Kernels in the manner of LIBXSMM 1.x, which take their operands as arguments.
 *
 * A NULL argument of a dispatch function takes its default: leading dimensions without padding,
 * alpha = 1, beta = 1, no flags. The result is NULL unless alpha is 1 and beta is 0 or 1. */
#ifndef LIBXSMM_MMDISPATCH_H
#define LIBXSMM_MMDISPATCH_H

#include "libxsmm_typedefs.h"

/* Further arguments are ignored. */
typedef void (*libxsmm_dmmfunction)(const double *a, const double *b, double *c, ...);
typedef void (*libxsmm_smmfunction)(const float *a, const float *b, float *c, ...);

LIBXSMM_API libxsmm_dmmfunction libxsmm_dmmdispatch(libxsmm_blasint m, libxsmm_blasint n,
                                                    libxsmm_blasint k, const libxsmm_blasint *lda,
                                                    const libxsmm_blasint *ldb,
                                                    const libxsmm_blasint *ldc, const double *alpha,
                                                    const double *beta, const int *flags,
                                                    const int *prefetch);
LIBXSMM_API libxsmm_smmfunction libxsmm_smmdispatch(libxsmm_blasint m, libxsmm_blasint n,
                                                    libxsmm_blasint k, const libxsmm_blasint *lda,
                                                    const libxsmm_blasint *ldb,
                                                    const libxsmm_blasint *ldc, const float *alpha,
                                                    const float *beta, const int *flags,
                                                    const int *prefetch);

/* Batch-reduce kernels sum `*count` products into one C. These take arrays of addresses. */
typedef void (*libxsmm_dmmfunction_reducebatch_addr)(const double **a, const double **b, double *c,
                                                     const unsigned long long *count, ...);
typedef void (*libxsmm_smmfunction_reducebatch_addr)(const float **a, const float **b, float *c,
                                                     const unsigned long long *count, ...);

LIBXSMM_API libxsmm_dmmfunction_reducebatch_addr libxsmm_dmmdispatch_reducebatch_addr(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, const libxsmm_blasint *lda,
    const libxsmm_blasint *ldb, const libxsmm_blasint *ldc, const double *alpha, const double *beta,
    const int *flags, const int *prefetch);
LIBXSMM_API libxsmm_smmfunction_reducebatch_addr libxsmm_smmdispatch_reducebatch_addr(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, const libxsmm_blasint *lda,
    const libxsmm_blasint *ldb, const libxsmm_blasint *ldc, const float *alpha, const float *beta,
    const int *flags, const int *prefetch);

/* These take arrays of offsets from a and b, in bytes. */
typedef void (*libxsmm_dmmfunction_reducebatch_offs)(const double *a, const double *b, double *c,
                                                     const unsigned long long *count,
                                                     const unsigned long long *a_offsets,
                                                     const unsigned long long *b_offsets, ...);
typedef void (*libxsmm_smmfunction_reducebatch_offs)(const float *a, const float *b, float *c,
                                                     const unsigned long long *count,
                                                     const unsigned long long *a_offsets,
                                                     const unsigned long long *b_offsets, ...);

LIBXSMM_API libxsmm_dmmfunction_reducebatch_offs libxsmm_dmmdispatch_reducebatch_offs(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, const libxsmm_blasint *lda,
    const libxsmm_blasint *ldb, const libxsmm_blasint *ldc, const double *alpha, const double *beta,
    const int *flags, const int *prefetch);
LIBXSMM_API libxsmm_smmfunction_reducebatch_offs libxsmm_smmdispatch_reducebatch_offs(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, const libxsmm_blasint *lda,
    const libxsmm_blasint *ldb, const libxsmm_blasint *ldc, const float *alpha, const float *beta,
    const int *flags, const int *prefetch);

/* These find each factor a fixed number of bytes after the one before. */
typedef void (*libxsmm_dmmfunction_reducebatch_strd)(const double *a, const double *b, double *c,
                                                     const unsigned long long *count, ...);
typedef void (*libxsmm_smmfunction_reducebatch_strd)(const float *a, const float *b, float *c,
                                                     const unsigned long long *count, ...);

LIBXSMM_API libxsmm_dmmfunction_reducebatch_strd libxsmm_dmmdispatch_reducebatch_strd(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, libxsmm_blasint stride_a,
    libxsmm_blasint stride_b, const libxsmm_blasint *lda, const libxsmm_blasint *ldb,
    const libxsmm_blasint *ldc, const double *alpha, const double *beta, const int *flags,
    const int *prefetch);
LIBXSMM_API libxsmm_smmfunction_reducebatch_strd libxsmm_smmdispatch_reducebatch_strd(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, libxsmm_blasint stride_a,
    libxsmm_blasint stride_b, const libxsmm_blasint *lda, const libxsmm_blasint *ldb,
    const libxsmm_blasint *ldc, const float *alpha, const float *beta, const int *flags,
    const int *prefetch);

#endif
