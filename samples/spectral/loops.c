/* The baselines. Each has the order of loops with which it is faster. */
#include "operator.h"

/* C (m x n) = A * B, or C += A * B^T if `adds_transposed`. The sums have lx terms. */
typedef void product(int m, int n, int lx, const double *a, const double *b, double *restrict c,
                     int adds_transposed);

/* The innermost loop runs along a column, and so is vectorised whatever its length. */
static inline void by_columns(int m, int n, int lx, const double *a, const double *b,
                              double *restrict c, int adds_transposed)
{
    for (int j = 0; j < n; j++)
        for (int l = 0; l < lx; l++) {
            const double factor = adds_transposed ? b[j + l * lx] : b[l + j * lx];
            for (int i = 0; i < m; i++)
                c[i + j * m] = (adds_transposed || l ? c[i + j * m] : 0) + a[i + l * m] * factor;
        }
}

/* A sum of known length is unrolled, and stays in a register. */
static inline void by_sums(int m, int n, int lx, const double *a, const double *b,
                           double *restrict c, int adds_transposed)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) {
            double sum = adds_transposed ? c[i + j * m] : 0;
            for (int l = 0; l < lx; l++)
                sum += a[i + l * m] * (adds_transposed ? b[j + l * lx] : b[l + j * lx]);
            c[i + j * m] = sum;
        }
}

static inline __attribute__((always_inline)) void apply(const operands *o, int lx,
                                                        product *multiply)
{
    const int plane = lx * lx, points = plane * lx;
    double *r = o->work, *s = r + points, *t = s + points;

    for (size_t first = 0; first < o->elements * points; first += points) {
        double *result = o->result + first;
        weigh(o, first, 0, points, r, s, t);
        multiply(lx, plane, lx, o->dxt, r, result, 0);
        for (int at = 0; at < points; at += plane)
            multiply(lx, lx, lx, s + at, o->dyt, result + at, 1);
        multiply(plane, lx, lx, t, o->dzt, result, 1);
    }
}

void apply_with_loops(const operands *o)
{
    apply(o, o->lx, by_columns);
}

#define KNOWN(lx)              \
    case lx:                   \
        apply(o, lx, by_sums); \
        break;

void apply_with_unrolled_loops(const operands *o)
{
    /* clang-format off */
    switch (o->lx) {
    KNOWN(2) KNOWN(3) KNOWN(4) KNOWN(5) KNOWN(6) KNOWN(7) KNOWN(8) KNOWN(9)
    KNOWN(10) KNOWN(11) KNOWN(12) KNOWN(13) KNOWN(14) KNOWN(15) KNOWN(16)
    default: apply_with_loops(o);
    }
    /* clang-format on */
}
