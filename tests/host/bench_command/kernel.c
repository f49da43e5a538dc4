/* Calls an assembled listing for a row-major dgemm with m = 5, n = 7, k = 40 and any scalars. */
#include <stdio.h>

enum { M = 5, N = 7, K = 40 };

void kernel(const void *a, const void *b, void *c, const double *alpha, const double *beta);

int main(void)
{
    static double a[M][K], b[K][N], c[M][N], expected[M][N];
    const double alpha = 2, beta = 3;
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            c[i][j] = i - j;
            expected[i][j] = beta * c[i][j];
            for (int l = 0; l < K; l++) {
                a[i][l] = 3 * i + l;
                b[l][j] = l - 2 * j;
                expected[i][j] += alpha * a[i][l] * b[l][j];
            }
        }
    kernel(b, a, c, &alpha, &beta);
    for (int i = 0; i < M * N; i++)
        if (c[i / N][i % N] != expected[i / N][i % N])
            return 1;
    puts("ok: the product is right");
}
