/* Each tap is a product with a shifted view of the same matrix, so one batch-reduce GEMM sums them
 * all, and nothing is unfolded. Repeated dispatch is only a lookup. */
#include <libxsmm.h>

#include "layer.h"

#define F32 LIBXSMM_DATATYPE_F32

static void require(int has_kernel)
{
    if (!has_kernel) {
        fputs("conv1d: no kernel; LIBXSMM_VERBOSE=1 says why\n", stderr);
        exit(1);
    }
}

static void unary(libxsmm_meltw_unary_type op, libxsmm_bitfield flags,
                  libxsmm_meltw_unary_shape shape, void *in, void *out)
{
    const libxsmm_meltwfunction_unary kernel = libxsmm_dispatch_meltw_unary(op, shape, flags);
    require(kernel != NULL);
    kernel(&(libxsmm_meltw_unary_param){.in.primary = in, .out.primary = out});
}

static libxsmm_meltw_unary_shape matrix(int m, int n, int ldi, int ldo)
{
    return libxsmm_create_meltw_unary_shape(m, n, ldi, ldo, F32, F32, F32);
}

/* The factors of successive products lie so many elements apart. */
static libxsmm_gemmfunction product_sum(libxsmm_gemm_shape shape, libxsmm_bitfield flags,
                                        int a_step, int b_step)
{
    const libxsmm_gemmfunction kernel =
        libxsmm_dispatch_brgemm(shape, flags, LIBXSMM_GEMM_PREFETCH_NONE,
                                libxsmm_create_gemm_batch_reduce_config(
                                    LIBXSMM_GEMM_BATCH_REDUCE_STRIDE, a_step * (int)sizeof(float),
                                    b_step * (int)sizeof(float), 0));
    require(kernel != NULL);
    return kernel;
}

static libxsmm_gemm_shape product(int m, int n, int k, int lda, int ldb, int ldc)
{
    return libxsmm_create_gemm_shape(m, n, k, lda, ldb, ldc, F32, F32, F32, F32);
}

static void run(libxsmm_gemmfunction kernel, unsigned long long count, void *a, void *b, void *c)
{
    kernel(&(libxsmm_gemm_param){
        .op.tertiary = &count, .a.primary = a, .b.primary = b, .c.primary = c});
}

static void forward(const layer *l)
{
    const int q = l->outputs, c = l->channels, k = l->filters;
    const libxsmm_gemmfunction taps =
        product_sum(product(q, k, c, l->width, l->taps * c, q), 0, l->dilation, c);
    for (int n = 0; n < l->batch; n++) {
        unary(LIBXSMM_MELTW_TYPE_UNARY_IDENTITY, LIBXSMM_MELTW_FLAG_UNARY_BCAST_ROW,
              matrix(q, k, 1, q), l->bias, Y(n, 0));
        run(taps, l->taps, X(n, 0), l->weights, Y(n, 0));
    }
}

/* A convolution of dy, padded with zeros, by the transposed weights in reverse. */
static void backward_data(const layer *l)
{
    const int q = l->outputs, c = l->channels, k = l->filters, reach = l->width - q,
              ld = l->width + reach;
    float *turned = l->work, *padded = turned + (long)l->taps * c * k;
    for (int s = 0; s < l->taps; s++)
        unary(LIBXSMM_MELTW_TYPE_UNARY_TRANSFORM_NORM_TO_NORMT, 0, matrix(c, k, l->taps * c, k),
              WEIGHTS(0, l->taps - 1 - s), row_of(turned, s, c, 0, k));
    unary(LIBXSMM_MELTW_TYPE_UNARY_XOR, 0, matrix(ld, k, ld, ld), NULL, padded);
    const libxsmm_gemmfunction taps = product_sum(product(l->width, c, k, ld, k, l->width),
                                                  LIBXSMM_GEMM_FLAG_BETA_0, l->dilation, c * k);
    for (int n = 0; n < l->batch; n++) {
        unary(LIBXSMM_MELTW_TYPE_UNARY_IDENTITY, 0, matrix(q, k, q, ld), DY(n, 0), padded + reach);
        run(taps, l->taps, padded, turned, DX(n, 0));
    }
}

/* Here the sum runs over the samples. */
static void backward_weights(const layer *l)
{
    const int q = l->outputs, c = l->channels, k = l->filters, w = l->width;
    for (int n = 0; n < l->batch; n++) {
        unary(LIBXSMM_MELTW_TYPE_UNARY_TRANSFORM_NORM_TO_NORMT, 0, matrix(w, c, w, c), X(n, 0),
              row_of(l->work, n, w, 0, c));
        unary(LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_ADD,
              LIBXSMM_MELTW_FLAG_UNARY_REDUCE_ROWS |
                  (n ? LIBXSMM_MELTW_FLAG_UNARY_REDUCE_INIT_ACC : 0),
              matrix(q, k, q, k), DY(n, 0), l->dbias);
    }
    const libxsmm_gemmfunction samples =
        product_sum(product(c, k, q, c, q, l->taps * c), LIBXSMM_GEMM_FLAG_BETA_0, w * c, q * k);
    for (int s = 0; s < l->taps; s++)
        run(samples, l->batch, l->work + (long)s * l->dilation * c, l->dy, DWEIGHTS(0, s));
}

pass *const PRIMITIVES[PASSES] = {forward, backward_data, backward_weights};
