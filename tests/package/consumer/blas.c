/* Knows only the BLAS. */
void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc);

int main(void)
{
    const int order = 2;
    const double one = 1, a[] = {1, 2, 3, 4};
    double c[4] = {0};

    dgemm_("N", "N", &order, &order, &order, &one, a, &order, a, &order, &one, c, &order);
    return !(c[0] == 7 && c[1] == 10 && c[2] == 15 && c[3] == 22);
}
