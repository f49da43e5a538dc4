/* Adds a batch of small products to one matrix: C += A_i * B_i. */
#include <libxsmm.h>

enum { M = 13, N = 5, K = 7, BATCH = 1000 };

int main(void)
{
    static double a[BATCH][K * M], b[BATCH][N * K], c[N * M];
    const libxsmm_datatype type = LIBXSMM_DATATYPE_F64;
    const libxsmm_gemm_shape shape =
        libxsmm_create_gemm_shape(M, N, K, M, K, M, type, type, type, type);
    const libxsmm_gemmfunction kernel =
        libxsmm_dispatch_gemm(shape, LIBXSMM_GEMM_FLAG_NONE, LIBXSMM_GEMM_PREFETCH_NONE);
    assert(kernel);

    for (int i = 0; i < BATCH; i++) {
        for (int at = 0; at < K * M; at++)
            a[i][at] = (i + at) % 7;
        for (int at = 0; at < N * K; at++)
            b[i][at] = (i + at) % 11;

        const libxsmm_gemm_param operands = {.a.primary = a[i], .b.primary = b[i], .c.primary = c};
        kernel(&operands);
    }

    /* Sums of small integers are exact, so loops must take C back to zero. */
    int wrong = 0;
    for (int at = 0; at < N * M; at++) {
        for (int i = 0; i < BATCH; i++)
            for (int l = 0; l < K; l++)
                c[at] -= a[i][at % M + l * M] * b[i][l + at / M * K];
        wrong += c[at] != 0;
    }
    printf("Hello from C on %s: %d wrong elements\n", libxsmm_get_target_arch(), wrong);
    return wrong != 0;
}
