/* C = alpha * op(A) * op(B) + beta * C, as in BLAS and at any size. Products above the threshold go
 * to the program's BLAS, if it has one.
 *
 * A NULL argument takes its default: no transposition, k = m, n = k, alpha = 1, beta = 1, and
 * leading dimensions without padding. If beta is 0, C is not read. Y transposes, as T and C do. */
#ifndef LIBXSMM_GEMM_H
#define LIBXSMM_GEMM_H

#include "libxsmm_typedefs.h"

LIBXSMM_API void libxsmm_dgemm(const char *transa, const char *transb, const libxsmm_blasint *m,
                               const libxsmm_blasint *n, const libxsmm_blasint *k,
                               const double *alpha, const double *a, const libxsmm_blasint *lda,
                               const double *b, const libxsmm_blasint *ldb, const double *beta,
                               double *c, const libxsmm_blasint *ldc);
LIBXSMM_API void libxsmm_sgemm(const char *transa, const char *transb, const libxsmm_blasint *m,
                               const libxsmm_blasint *n, const libxsmm_blasint *k,
                               const float *alpha, const float *a, const libxsmm_blasint *lda,
                               const float *b, const libxsmm_blasint *ldb, const float *beta,
                               float *c, const libxsmm_blasint *ldc);
LIBXSMM_API void libxsmm_xgemm(libxsmm_datatype iprec, libxsmm_datatype oprec, const char *transa,
                               const char *transb, const libxsmm_blasint *m,
                               const libxsmm_blasint *n, const libxsmm_blasint *k,
                               const void *alpha, const void *a, const libxsmm_blasint *lda,
                               const void *b, const libxsmm_blasint *ldb, const void *beta, void *c,
                               const libxsmm_blasint *ldc);

/* These may use the threads of the program's OpenMP runtime. */
LIBXSMM_API void libxsmm_dgemm_omp(const char *transa, const char *transb, const libxsmm_blasint *m,
                                   const libxsmm_blasint *n, const libxsmm_blasint *k,
                                   const double *alpha, const double *a, const libxsmm_blasint *lda,
                                   const double *b, const libxsmm_blasint *ldb, const double *beta,
                                   double *c, const libxsmm_blasint *ldc);
LIBXSMM_API void libxsmm_sgemm_omp(const char *transa, const char *transb, const libxsmm_blasint *m,
                                   const libxsmm_blasint *n, const libxsmm_blasint *k,
                                   const float *alpha, const float *a, const libxsmm_blasint *lda,
                                   const float *b, const libxsmm_blasint *ldb, const float *beta,
                                   float *c, const libxsmm_blasint *ldc);
LIBXSMM_API void libxsmm_xgemm_omp(libxsmm_datatype iprec, libxsmm_datatype oprec,
                                   const char *transa, const char *transb, const libxsmm_blasint *m,
                                   const libxsmm_blasint *n, const libxsmm_blasint *k,
                                   const void *alpha, const void *a, const libxsmm_blasint *lda,
                                   const void *b, const libxsmm_blasint *ldb, const void *beta,
                                   void *c, const libxsmm_blasint *ldc);

/* These give every size to the BLAS, if there is one. */
LIBXSMM_API void libxsmm_blas_dgemm(const char *transa, const char *transb,
                                    const libxsmm_blasint *m, const libxsmm_blasint *n,
                                    const libxsmm_blasint *k, const double *alpha, const double *a,
                                    const libxsmm_blasint *lda, const double *b,
                                    const libxsmm_blasint *ldb, const double *beta, double *c,
                                    const libxsmm_blasint *ldc);
LIBXSMM_API void libxsmm_blas_sgemm(const char *transa, const char *transb,
                                    const libxsmm_blasint *m, const libxsmm_blasint *n,
                                    const libxsmm_blasint *k, const float *alpha, const float *a,
                                    const libxsmm_blasint *lda, const float *b,
                                    const libxsmm_blasint *ldb, const float *beta, float *c,
                                    const libxsmm_blasint *ldc);

#endif
