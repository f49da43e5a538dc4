// Adds a batch of small products to one matrix: C += A_i * B_i.
#include <libxsmm.h>
#include <vector>

int main()
{
    const int m = 13, n = 5, k = 7, batch = 1000;
    std::vector<double> a(m * k), b(k * n), c(m * n), expected(m * n);
    const libxsmm_mmfunction<double> kernel(LIBXSMM_GEMM_FLAG_NONE, m, n, k, 1.0, 1.0);
    assert(kernel);

    for (int i = 0; i < batch; i++) {
        for (int at = 0; at < m * k; at++)
            a[at] = (i + at) % 7;
        for (int at = 0; at < k * n; at++)
            b[at] = (i + at) % 11;

        kernel(a.data(), b.data(), c.data());

        for (int at = 0; at < m * n; at++)
            for (int l = 0; l < k; l++)
                expected[at] += a[at % m + l * m] * b[l + at / m * k];
    }

    // Sums of small integers are exact.
    printf("Hello from C++ on %s: %s\n", libxsmm_get_target_arch(),
           c == expected ? "right" : "wrong");
    return c == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
