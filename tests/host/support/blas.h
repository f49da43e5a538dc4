/* The BLAS interface. BLAS_INT, BLAS_PREFIX and BLAS_SUFFIX select a variant of it. */
#ifndef BLAS_H
#define BLAS_H

#include <stddef.h>

#ifndef BLAS_INT
#define BLAS_INT int
#endif
#ifndef BLAS_PREFIX
#define BLAS_PREFIX
#endif
#ifndef BLAS_SUFFIX
#define BLAS_SUFFIX
#endif

#define PASTE(prefix, name, suffix) prefix##name##suffix
#define EXPAND_AND_PASTE(prefix, name, suffix) PASTE(prefix, name, suffix)
#define BLAS(name) EXPAND_AND_PASTE(BLAS_PREFIX, name, BLAS_SUFFIX)

typedef BLAS_INT blas_int;

enum { ROW_MAJOR = 101, COLUMN_MAJOR };
enum { NO_TRANS = 111, TRANS, CONJ_TRANS };

#define FORTRAN_PARAMETERS                                                                         \
    const char *transa, const char *transb, const blas_int *m, const blas_int *n,                  \
        const blas_int *k, const void *alpha, const void *a, const blas_int *lda, const void *b,   \
        const blas_int *ldb, const void *beta, void *c, const blas_int *ldc, size_t transa_length, \
        size_t transb_length

#define CBLAS_PARAMETERS(scalar)                                                          \
    int layout, int transa, int transb, blas_int m, blas_int n, blas_int k, scalar alpha, \
        const void *a, blas_int lda, const void *b, blas_int ldb, scalar beta, void *c,   \
        blas_int ldc

typedef void fortran_gemm(FORTRAN_PARAMETERS);

fortran_gemm BLAS(sgemm_), BLAS(dgemm_), BLAS(cgemm_), BLAS(zgemm_);
void BLAS(cblas_sgemm)(CBLAS_PARAMETERS(float));
void BLAS(cblas_dgemm)(CBLAS_PARAMETERS(double));
void BLAS(cblas_cgemm)(CBLAS_PARAMETERS(const void *));
void BLAS(cblas_zgemm)(CBLAS_PARAMETERS(const void *));
void BLAS(xerbla_)(const char *name, const blas_int *position, size_t name_length);

#endif
