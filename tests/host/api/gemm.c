/* libxsmm_?gemm and its kin, with every argument and with the defaults. */
#include "../support/check.h"

#include <libxsmm.h>

typedef void any_gemm(const char *, const char *, const int *, const int *, const int *,
                      const void *, const void *, const int *, const void *, const int *,
                      const void *, void *, const int *);

any_gemm libxsmm_dgemm_, libxsmm_sgemm_;

enum { DIRECT, FORTRAN_NAME, ANY_TYPE, BLAS, WAYS };

static void multiply(const product *p, int way)
{
    static any_gemm *const NAMES[WAYS][2] = {
        [DIRECT] = {(any_gemm *)libxsmm_dgemm, (any_gemm *)libxsmm_sgemm},
        [FORTRAN_NAME] = {libxsmm_dgemm_, libxsmm_sgemm_},
        [BLAS] = {(any_gemm *)libxsmm_blas_dgemm, (any_gemm *)libxsmm_blas_sgemm}};
    const int m = p->m, n = p->n, k = p->k, ld[] = {p->ld[A], p->ld[B], p->ld[C]};
    double alpha, beta;
    store(p, &alpha, RE, p->alpha[RE]);
    store(p, &beta, RE, p->beta[RE]);
    if (way == ANY_TYPE)
        libxsmm_xgemm(is_single(p), is_single(p), &p->transa, &p->transb, &m, &n, &k, &alpha,
                      p->data[A], &ld[A], p->data[B], &ld[B], &beta, p->data[C], &ld[C]);
    else
        NAMES[way][is_single(p)](&p->transa, &p->transb, &m, &n, &k, &alpha, p->data[A], &ld[A],
                                 p->data[B], &ld[B], &beta, p->data[C], &ld[C]);
}

static void check_way(product p, int way)
{
    allocate(&p);
    if (p.beta[RE] == 0)
        set_all(&p, C, NAN);
    multiply(&p, way);
    verify(&p);
    release(&p);
}

/* k = m and n = k, where they are left out. Y is the letter by which Fastor transposes. */
static void check_defaults(product p, const int *n, const int *k)
{
    allocate(&p);
    libxsmm_dgemm(p.transa == 'N' ? NULL : "Y", p.transb == 'N' ? NULL : "y", &(int){p.m}, n, k,
                  NULL, (double *)p.data[A], NULL, (double *)p.data[B], NULL, NULL,
                  (double *)p.data[C], NULL);
    verify(&p);
    release(&p);
}

int main(void)
{
    catch_crashes();
    for (int i = 0; i < 40 * WAYS; i++) {
        const int scale = i % 5 ? 1 : 9;
        product p = shape(KINDS[i / WAYS % REAL_KINDS], scale * (i % 11), scale * (7 + i % 3),
                          scale * (i % 13));
        p.alpha[RE] = i % 3 - 1;
        p.beta[RE] = i / 3 % 3;
        check_way(p, i % WAYS);
    }
    check_defaults(shape("dNN", 5, 5, 5), NULL, NULL);
    check_defaults(shape("dTN", 5, 3, 3), NULL, &(int){3});
    check_defaults(shape("dNT", 5, 7, 5), &(int){7}, NULL);
    return ok("right products");
}
