/* Makes one small product through the API and, unless ALONE is defined, one through the BLAS. The
 * argument "verbose" turns on the report first. */
#include <libxsmm.h>

typedef void dgemm(const char *transa, const char *transb, const int *m, const int *n, const int *k,
                   const double *alpha, const double *a, const int *lda, const double *b,
                   const int *ldb, const double *beta, double *c, const int *ldc);

static void square(dgemm *entry, int order)
{
    const double one = 1, a[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    double c[9] = {0};

    entry("N", "N", &order, &order, &order, &one, a, &order, a, &order, &one, c, &order);
    if (c[order * order - 1] != order)
        exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "verbose") == 0)
        libxsmm_set_verbosity(1);
    square(libxsmm_dgemm, 2);
#ifndef ALONE
    extern dgemm dgemm_;
    square(dgemm_, 3);
#endif
    puts("ok: squared");
    return EXIT_SUCCESS;
}
