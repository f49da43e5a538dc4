/* Stands in front of a BLAS, and spoils the last element of each product slightly. */
#include <dlfcn.h>
#include <stddef.h>

typedef void gemm(const char *, const char *, const int *, const int *, const int *, const double *,
                  const double *, const int *, const double *, const int *, const double *,
                  double *, const int *, size_t, size_t);

void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc)
{
    gemm *next = (gemm *)dlsym(RTLD_NEXT, "dgemm_");
    next(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, 1, 1);
    double *last = &c[*m - 1 + (*n - 1) * *ldc];
    *last += 1e-11 * (1 + (*last < 0 ? -*last : *last));
}
