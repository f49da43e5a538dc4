/* The layer as direct loops, and as one large BLAS product with an unfolded copy of x (im2col). */
#include <string.h>

#include "layer.h"

void sgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const float *alpha, const float *a, const int *lda, const float *b, const int *ldb,
            const float *beta, float *c, const int *ldc);

static void set_bias(const layer *l, int n)
{
    for (int k = 0; k < l->filters; k++)
        for (int q = 0; q < l->outputs; q++)
            Y(n, k)[q] = l->bias[k];
}

static void sum_bias_gradient(const layer *l)
{
    memset(l->dbias, 0, l->filters * sizeof *l->dbias);
    for (int row = 0; row < l->batch * l->filters; row++)
        for (int q = 0; q < l->outputs; q++)
            l->dbias[row % l->filters] += DY(0, row)[q];
}

static void add_multiple(float *restrict to, float factor, const float *restrict from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] += factor * from[i];
}

#define EACH_WEIGHT                        \
    for (long k = 0; k < l->filters; k++)  \
        for (long s = 0; s < l->taps; s++) \
            for (long c = 0; c < l->channels; c++)

static void direct_forward(const layer *l)
{
    for (int n = 0; n < l->batch; n++) {
        set_bias(l, n);
        EACH_WEIGHT
        {
            add_multiple(Y(n, k), WEIGHTS(k, s)[c], X(n, c) + s * l->dilation, l->outputs);
        }
    }
}

static void direct_backward_data(const layer *l)
{
    memset(l->dx, 0, sizeof(float) * l->batch * l->channels * l->width);
    for (int n = 0; n < l->batch; n++)
        EACH_WEIGHT
        {
            add_multiple(DX(n, c) + s * l->dilation, WEIGHTS(k, s)[c], DY(n, k), l->outputs);
        }
}

static void direct_backward_weights(const layer *l)
{
    sum_bias_gradient(l);
    EACH_WEIGHT
    {
        double sum = 0;
        for (int n = 0; n < l->batch; n++)
            for (int q = 0; q < l->outputs; q++)
                sum += X(n, c)[q + s * l->dilation] * DY(n, k)[q];
        DWEIGHTS(k, s)[c] = (float)sum;
    }
}

pass *const DIRECT[PASSES] = {direct_forward, direct_backward_data, direct_backward_weights};

#define UNFOLDED(s, c) row_of(l->work, s, l->channels, c, l->outputs)

static void unfold(const layer *l, int n)
{
    for (long s = 0; s < l->taps; s++)
        for (int c = 0; c < l->channels; c++)
            memcpy(UNFOLDED(s, c), X(n, c) + s * l->dilation, l->outputs * sizeof(float));
}

static const float ZERO = 0, ONE = 1;

static void im2col_forward(const layer *l)
{
    const int q = l->outputs, depth = l->taps * l->channels;
    for (int n = 0; n < l->batch; n++) {
        unfold(l, n);
        set_bias(l, n);
        sgemm_("N", "N", &q, &l->filters, &depth, &ONE, l->work, &q, l->weights, &depth, &ONE,
               Y(n, 0), &q);
    }
}

static void im2col_backward_data(const layer *l)
{
    const int q = l->outputs, depth = l->taps * l->channels;
    for (int n = 0; n < l->batch; n++) {
        sgemm_("N", "T", &q, &depth, &l->filters, &ONE, DY(n, 0), &q, l->weights, &depth, &ZERO,
               l->work, &q);
        memset(DX(n, 0), 0, sizeof(float) * l->channels * l->width);
        for (long s = 0; s < l->taps; s++)
            for (int c = 0; c < l->channels; c++)
                add_multiple(DX(n, c) + s * l->dilation, 1, UNFOLDED(s, c), q);
    }
}

static void im2col_backward_weights(const layer *l)
{
    const int q = l->outputs, depth = l->taps * l->channels;
    sum_bias_gradient(l);
    for (int n = 0; n < l->batch; n++) {
        unfold(l, n);
        sgemm_("T", "N", &depth, &l->filters, &q, &ONE, l->work, &q, DY(n, 0), &q, n ? &ONE : &ZERO,
               l->dweights, &depth);
    }
}

pass *const IM2COL[PASSES] = {im2col_forward, im2col_backward_data, im2col_backward_weights};
