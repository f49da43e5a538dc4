/* A slow BLAS that logs the calls reaching it. It has no CBLAS if NO_CBLAS is defined. */
#include "mock_blas.h"

#include "blas.h"
#include "product.h"

static mock_log seen;

const mock_log *mock_calls(void)
{
    return &seen;
}

static bool is_valid(const product *p)
{
    for (int operand = A; operand <= C; operand++)
        if (rows(p, operand) < 0 || columns(p, operand) < 0 || p->ld[operand] < rows(p, operand))
            return false;
    return true;
}

static void multiply(const char *entry, product p, const void *alpha, const void *beta)
{
    const double size = (double)p.m * (double)p.n * (double)p.k;

    seen.latest_entry = entry;
    if (!is_valid(&p)) {
        seen.invalid++;
        return;
    }
    ++*(size > THRESHOLD ? &seen.large : &seen.small);
    for (int part = RE; part <= IM; part++) {
        p.alpha[part] = load(&p, alpha, part);
        p.beta[part] = load(&p, beta, part);
    }
    for (long column = 0; column < p.n && size < 0x1p31; column++)
        for (long row = 0; row < p.m; row++) {
            double value[] = {get(&p, C, row, column, RE), get(&p, C, row, column, IM)};

            compute_element(&p, row, column, value);
            for (int part = RE; part <= IM; part++)
                store(&p, address(&p, C, row, column), part, value[part]);
        }
}

#define DEFINE_FORTRAN(name, letter)                           \
    void BLAS(name)(FORTRAN_PARAMETERS)                        \
    {                                                          \
        const product p = {letter,                             \
                           *transa,                            \
                           *transb,                            \
                           FORTRAN,                            \
                           *m,                                 \
                           *n,                                 \
                           *k,                                 \
                           {*lda, *ldb, *ldc},                 \
                           .data = {(char *)a, (char *)b, c}}; \
        seen.string_lengths[A] = transa_length;                \
        seen.string_lengths[B] = transb_length;                \
        multiply(__func__, p, alpha, beta);                    \
    }

DEFINE_FORTRAN(sgemm_, 's')
DEFINE_FORTRAN(dgemm_, 'd')
DEFINE_FORTRAN(cgemm_, 'c')
DEFINE_FORTRAN(zgemm_, 'z')

#ifndef NO_CBLAS
static product in_column_major(int layout, product p)
{
    if (layout == COLUMN_MAJOR)
        return p;
    return (product){p.type,
                     p.transb,
                     p.transa,
                     CBLAS_ROWS,
                     p.n,
                     p.m,
                     p.k,
                     {p.ld[B], p.ld[A], p.ld[C]},
                     .data = {p.data[B], p.data[A], p.data[C]}};
}

#define DEFINE_CBLAS(name, letter, scalar, alpha_address, beta_address)              \
    void BLAS(name)(CBLAS_PARAMETERS(scalar))                                        \
    {                                                                                \
        const product p = {letter,                                                   \
                           "NTC"[transa - NO_TRANS],                                 \
                           "NTC" [transb - NO_TRANS],                                \
                           CBLAS_COLUMNS,                                            \
                           m,                                                        \
                           n,                                                        \
                           k,                                                        \
                           {lda, ldb, ldc },                                                      \
                           .data = {(char *)a, (char *)b, c}};                       \
        multiply(__func__, in_column_major(layout, p), alpha_address, beta_address); \
    }

DEFINE_CBLAS(cblas_sgemm, 's', float, &alpha, &beta)
DEFINE_CBLAS(cblas_dgemm, 'd', double, &alpha, &beta)
DEFINE_CBLAS(cblas_cgemm, 'c', const void *, alpha, beta)
DEFINE_CBLAS(cblas_zgemm, 'z', const void *, alpha, beta)
#endif

/* The library finds the width of a BLAS's integers with this routine. */
void BLAS(dcopy_)(const blas_int *n, const double *x, const blas_int *incx, double *y,
                  const blas_int *incy)
{
    seen.other++;
    for (long i = 0; i < *n; i++)
        y[i * *incy] = x[i * *incx];
}

#ifndef NO_CBLAS
void BLAS(cblas_dcopy)(blas_int n, const double *x, blas_int incx, double *y, blas_int incy)
{
    BLAS(dcopy_)(&n, x, &incx, y, &incy);
}
#endif
