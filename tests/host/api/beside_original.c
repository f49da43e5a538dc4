/* A client of the original LIBXSMM 1.17, whose header it is built with. Of its three products, only
 * the last goes to the BLAS. */
#include <libxsmm.h>

void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc);

int main(void)
{
    const int two = 2, one = 1;
    const double unit = 1, zero = 0, a[] = {1, 2, 3, 4};
    double c[] = {-1, -1, -1, -1};

    libxsmm_dmmdispatch(2, 2, 2, NULL, NULL, NULL, &unit, &zero, NULL, NULL)(a, a, c);
    libxsmm_dgemm("N", "N", &two, &one, &two, &unit, a, &two, a, &two, &unit, c, &two);
    dgemm_("N", "N", &two, &two, &two, &unit, a, &two, a, &two, &unit, c, &two);
    if (c[0] != 21 || c[1] != 30 || c[2] != 30 || c[3] != 44)
        return EXIT_FAILURE;
    puts("ok: three products");
    return EXIT_SUCCESS;
}
