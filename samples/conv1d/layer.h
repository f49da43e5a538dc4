/* A dilated 1-D convolution layer without padding, in three implementations.
 *
 *   y[n][k][q] = bias[k] + the sum over s and c of weights[k][s][c] * x[n][c][q + s * dilation] */
#ifndef LAYER_H
#define LAYER_H

typedef struct {
    int batch, channels, filters, taps, dilation;
    int outputs, width; /* of y, and of x */
    float *x, *weights, *bias, *dy;
    float *y, *dx, *dweights, *dbias; /* the results. A d marks a gradient. */
    float *work;                      /* as large as any implementation needs */
} layer;

enum { FORWARD, BACKWARD_DATA, BACKWARD_WEIGHTS, PASSES };

typedef void pass(const layer *l);

extern pass *const DIRECT[PASSES], *const IM2COL[PASSES], *const PRIMITIVES[PASSES];

/* Row number `row` of sample n, among samples of `rows` rows of `length`. */
static inline float *row_of(float *tensor, long n, long rows, long row, long length)
{
    return tensor + (n * rows + row) * length;
}

#define X(n, c) row_of(l->x, n, l->channels, c, l->width)
#define DX(n, c) row_of(l->dx, n, l->channels, c, l->width)
#define Y(n, k) row_of(l->y, n, l->filters, k, l->outputs)
#define DY(n, k) row_of(l->dy, n, l->filters, k, l->outputs)
#define WEIGHTS(k, s) row_of(l->weights, k, l->taps, s, l->channels)
#define DWEIGHTS(k, s) row_of(l->dweights, k, l->taps, s, l->channels)

#endif
