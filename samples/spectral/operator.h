/* The operator D^T X on spectral elements of lx^3 points. With w = x * w3 pointwise, the result is
 * dxt along the first axis of w * dr, plus dyt along the second of w * ds, plus dzt along the third
 * of w * dt. */
#ifndef OPERATOR_H
#define OPERATOR_H

#include <stddef.h>

enum { LARGEST_BLOCK = 8 };

typedef struct {
    int lx;
    size_t elements;
    const double *dxt, *dyt, *dzt; /* lx by lx */
    const double *w3;              /* one element */
    const double *x, *dr, *ds, *dt;
    double *result;
    double *work; /* room for 3 * LARGEST_BLOCK elements */
} operands;

/* On libxsmm's kernels. The first call for an lx from 2 to 16 times the variants, and later calls
 * run the fastest. Returns the name of the variant that ran. */
const char *apply_with_kernels(const operands *o);

/* The same through variant number `index`. Returns NULL if there is none. */
const char *apply_variant(const operands *o, size_t index);

/* The same as plain loops. */
void apply_with_loops(const operands *o);

/* Those loops, compiled for each lx from 2 to 16 with their lengths known. */
void apply_with_unrolled_loops(const operands *o);

/* The pointwise step, for `count` points from number `first`, which is number `at` of its element.
 */
static inline void weigh(const operands *o, size_t first, int at, int count, double *restrict r,
                         double *restrict s, double *restrict t)
{
    for (int i = 0; i < count; i++) {
        const double w = o->x[first + i] * o->w3[at + i];
        r[i] = w * o->dr[first + i];
        s[i] = w * o->ds[first + i];
        t[i] = w * o->dt[first + i];
    }
}

#endif
