/* Batches of products, with the arguments and defaults of libxsmm_gemm.h. Products may share a C,
 * which each updates in its turn, on any number of threads. */
#ifndef LIBXSMM_BATCH_H
#define LIBXSMM_BATCH_H

#include "libxsmm_typedefs.h"

/* `batchsize` products of one shape. Item i finds its A as follows, and its B and C likewise.
 *
 * index_stride != 0  The index that lies i * index_stride bytes into stride_a, less index_base, is
 *                    the offset from `a` in elements.
 * index_stride == 0  `a` is an array of pointers, *stride_a - index_base * sizeof(void *) bytes
 *                    apart. An item with a NULL pointer is skipped.
 *
 * If stride_a is NULL, all items share the first A. A negative batchsize counts as its magnitude,
 * and promises that no two items share a C. */
LIBXSMM_API void libxsmm_gemm_batch(libxsmm_datatype iprec, libxsmm_datatype oprec,
                                    const char *transa, const char *transb, libxsmm_blasint m,
                                    libxsmm_blasint n, libxsmm_blasint k, const void *alpha,
                                    const void *a, const libxsmm_blasint *lda, const void *b,
                                    const libxsmm_blasint *ldb, const void *beta, void *c,
                                    const libxsmm_blasint *ldc, libxsmm_blasint index_base,
                                    libxsmm_blasint index_stride, const libxsmm_blasint stride_a[],
                                    const libxsmm_blasint stride_b[],
                                    const libxsmm_blasint stride_c[], libxsmm_blasint batchsize);
LIBXSMM_API void libxsmm_gemm_batch_omp(
    libxsmm_datatype iprec, libxsmm_datatype oprec, const char *transa, const char *transb,
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint k, const void *alpha, const void *a,
    const libxsmm_blasint *lda, const void *b, const libxsmm_blasint *ldb, const void *beta,
    void *c, const libxsmm_blasint *ldc, libxsmm_blasint index_base, libxsmm_blasint index_stride,
    const libxsmm_blasint stride_a[], const libxsmm_blasint stride_b[],
    const libxsmm_blasint stride_c[], libxsmm_blasint batchsize);

/* The share of thread `tid`, from 0 to nthreads - 1. All must give the same batch. None waits. */
LIBXSMM_API void libxsmm_mmbatch(libxsmm_datatype iprec, libxsmm_datatype oprec, const char *transa,
                                 const char *transb, libxsmm_blasint m, libxsmm_blasint n,
                                 libxsmm_blasint k, const void *alpha, const void *a,
                                 const libxsmm_blasint *lda, const void *b,
                                 const libxsmm_blasint *ldb, const void *beta, void *c,
                                 const libxsmm_blasint *ldc, libxsmm_blasint index_base,
                                 libxsmm_blasint index_stride, const libxsmm_blasint stride_a[],
                                 const libxsmm_blasint stride_b[], const libxsmm_blasint stride_c[],
                                 libxsmm_blasint batchsize, int tid, int nthreads);

/* Groups of products, one after the other. a, b and c have an entry for each product, and the other
 * arrays one for each group. If any group is invalid, none is computed. */
LIBXSMM_API void
libxsmm_dgemm_batch(const char transa[], const char transb[], const libxsmm_blasint m[],
                    const libxsmm_blasint n[], const libxsmm_blasint k[], const double alpha[],
                    const double *const a[], const libxsmm_blasint lda[], const double *const b[],
                    const libxsmm_blasint ldb[], const double beta[], double *const c[],
                    const libxsmm_blasint ldc[], const libxsmm_blasint *group_count,
                    const libxsmm_blasint group_size[]);
LIBXSMM_API void
libxsmm_sgemm_batch(const char transa[], const char transb[], const libxsmm_blasint m[],
                    const libxsmm_blasint n[], const libxsmm_blasint k[], const float alpha[],
                    const float *const a[], const libxsmm_blasint lda[], const float *const b[],
                    const libxsmm_blasint ldb[], const float beta[], float *const c[],
                    const libxsmm_blasint ldc[], const libxsmm_blasint *group_count,
                    const libxsmm_blasint group_size[]);
LIBXSMM_API void
libxsmm_dgemm_batch_omp(const char transa[], const char transb[], const libxsmm_blasint m[],
                        const libxsmm_blasint n[], const libxsmm_blasint k[], const double alpha[],
                        const double *const a[], const libxsmm_blasint lda[],
                        const double *const b[], const libxsmm_blasint ldb[], const double beta[],
                        double *const c[], const libxsmm_blasint ldc[],
                        const libxsmm_blasint *group_count, const libxsmm_blasint group_size[]);
LIBXSMM_API void
libxsmm_sgemm_batch_omp(const char transa[], const char transb[], const libxsmm_blasint m[],
                        const libxsmm_blasint n[], const libxsmm_blasint k[], const float alpha[],
                        const float *const a[], const libxsmm_blasint lda[], const float *const b[],
                        const libxsmm_blasint ldb[], const float beta[], float *const c[],
                        const libxsmm_blasint ldc[], const libxsmm_blasint *group_count,
                        const libxsmm_blasint group_size[]);

/* These do nothing: an intercepted call is never deferred. */
LIBXSMM_API void libxsmm_mmbatch_begin(libxsmm_datatype precision, const int *flags,
                                       const libxsmm_blasint *m, const libxsmm_blasint *n,
                                       const libxsmm_blasint *k, const libxsmm_blasint *lda,
                                       const libxsmm_blasint *ldb, const libxsmm_blasint *ldc,
                                       const void *alpha, const void *beta);
LIBXSMM_API void libxsmm_mmbatch_end(void);

#endif
