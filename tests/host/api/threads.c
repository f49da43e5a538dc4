/* Usage: threads COUNT. Large _omp calls must leave the process with that many threads, and small
 * ones with one. The program has no parallel region of its own until the end. */
#include <glob.h>
#include <libxsmm.h>

#include "../support/harness.h"

enum { N = 200 };

static double a[N * N], b[N * N];

static void expect_threads(size_t expected, const char *when)
{
    glob_t tasks;
    if (glob("/proc/self/task/*", 0, NULL, &tasks) || tasks.gl_pathc != expected)
        fail("%zu threads instead of %zu %s", tasks.gl_pathc, expected, when);
    globfree(&tasks);
}

static double element(const double *x, char trans, int row, int column)
{
    return trans == 'N' ? x[row + column * N] : x[column + row * N];
}

/* Small integers make every order of summation exact. */
static void check_product(const char trans[2], int m, int n, int k)
{
    const int ld = N;
    const double alpha = 2, beta = -3;
    double *c = libxsmm_malloc(sizeof a);
    memcpy(c, b, sizeof b);
    libxsmm_dgemm_omp(trans, trans + 1, &m, &n, &k, &alpha, a, &ld, b, &ld, &beta, c, &ld);
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++) {
            double sum = 0;
            for (int l = 0; l < k; l++)
                sum += element(a, trans[0], i, l) * element(b, trans[1], l, j);
            if (c[i + j * N] != (i < m && j < n ? alpha * sum + beta * b[i + j * N] : b[i + j * N]))
                fail("%s %dx%dx%d is wrong at %d, %d", trans, m, n, k, i, j);
        }
    libxsmm_free(c);
}

static void check_defaults(void)
{
    static float ones[N * N], c[N * N];
    const int m = N;
    for (int i = 0; i < N * N; i++)
        ones[i] = 1;
    libxsmm_sgemm_omp(NULL, NULL, &m, NULL, NULL, NULL, ones, NULL, ones, NULL, NULL, c, NULL);
    libxsmm_xgemm_omp(LIBXSMM_DATATYPE_F32, LIBXSMM_DATATYPE_F32, NULL, NULL, &m, NULL, NULL, NULL,
                      ones, NULL, ones, NULL, NULL, c, NULL);
    libxsmm_sgemm_omp("X", NULL, &m, NULL, NULL, NULL, ones, NULL, ones, NULL, NULL, c, NULL);
    libxsmm_sgemm_omp(NULL, NULL, NULL, NULL, NULL, NULL, ones, NULL, ones, NULL, NULL, c, NULL);
    for (int i = 0; i < N * N; i++)
        if (c[i] != 2 * N)
            fail("two products with defaults gave %g", c[i]);
}

int main(int argc, char **argv)
{
    static const char *const TRANSPOSES[] = {"NN", "NT", "TN", "TT"};
    const size_t threads = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    for (int i = 0; i < N * N; i++)
        a[i] = i % 7 - 3, b[i] = i % 11 - 5;
    check_product("NN", 9, 8, 7);
    expect_threads(1, "after a small product");
    for (int i = 0; i < COUNT(TRANSPOSES); i++) {
        check_product(TRANSPOSES[i], 197, 31, 90);
        check_product(TRANSPOSES[i], 150, 199, 60);
    }
    check_defaults();
    expect_threads(threads, "after large products");
#ifdef HAS_REGION
#pragma omp parallel
    check_product("NN", 150, 199, 60);
    expect_threads(threads, "after products in a parallel region");
#endif
    return ok("the program's threads, and no others");
}
