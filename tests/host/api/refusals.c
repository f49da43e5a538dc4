/* Each request here is refused, and writes nothing. */
#include "expect.h"

static libxsmm_gemm_shape shape_of(int m, int lda, libxsmm_datatype a, libxsmm_datatype rest)
{
    return libxsmm_create_gemm_shape(m, 2, 2, lda, 2, 2, a, rest, rest, rest);
}

int main(void)
{
    const libxsmm_datatype f64 = LIBXSMM_DATATYPE_F64, bf16 = LIBXSMM_DATATYPE_BF16;
    const libxsmm_gemm_shape good = shape_of(2, 2, f64, f64);
    const int one = 1, two = 2, minus = -1;
    const double a[4] = {1, 2, 3, 4}, half = 0.5;
    double c[4] = {0};
    EXPECT(libxsmm_dispatch_gemm(good, 0, 0));

    EXPECT(!libxsmm_dispatch_gemm(shape_of(2, 2, bf16, bf16), 0, 0));
    EXPECT(!libxsmm_dispatch_gemm(shape_of(2, 2, f64, LIBXSMM_DATATYPE_F32), 0, 0));
    EXPECT(!libxsmm_dispatch_gemm(shape_of(2, 2, 1 << 16, 1 << 16), 0, 0));
    EXPECT(!libxsmm_dispatch_gemm(shape_of(-1, 2, f64, f64), 0, 0));
    EXPECT(!libxsmm_dispatch_gemm(shape_of(2, 1, f64, f64), 0, 0));
    EXPECT(!libxsmm_dispatch_gemm(good, LIBXSMM_GEMM_FLAG_VNNI_A, 0));
    EXPECT(
        !libxsmm_dispatch_brgemm(good, 0, 0, libxsmm_create_gemm_batch_reduce_config(3, 0, 0, 0)));
    EXPECT(!libxsmm_dmmdispatch(2, 2, 2, NULL, NULL, NULL, &half, NULL, NULL, NULL));
    EXPECT(!libxsmm_dmmdispatch(2, 2, 2, NULL, NULL, NULL, NULL, &half, NULL, NULL));
    EXPECT(!libxsmm_smmdispatch(2, 2, 2, NULL, NULL, &one, NULL, NULL, NULL, NULL));

    libxsmm_dgemm("X", "N", &two, &two, &two, NULL, a, NULL, a, NULL, NULL, c, NULL);
    libxsmm_dgemm(NULL, NULL, &two, &minus, &two, NULL, a, NULL, a, NULL, NULL, c, NULL);
    libxsmm_dgemm(NULL, NULL, &two, NULL, NULL, NULL, a, NULL, a, &one, NULL, c, NULL);
    libxsmm_dgemm(NULL, NULL, &two, NULL, NULL, NULL, NULL, NULL, a, NULL, NULL, c, NULL);
    libxsmm_xgemm(bf16, f64, NULL, NULL, &two, NULL, NULL, NULL, a, NULL, a, NULL, NULL, c, NULL);
    EXPECT(c[0] == 0 && c[1] == 0 && c[2] == 0 && c[3] == 0);

    libxsmm_kernel_info info = {.nflops = 7};
    EXPECT(libxsmm_get_kernel_info(a, &info) && info.nflops == 7);
    EXPECT(libxsmm_get_mmkernel_info((libxsmm_xmmfunction){a}, &(libxsmm_mmkernel_info){0}));
    EXPECT(libxsmm_get_registry_info(NULL));
    puts("ok: refused");
}
