// libxsmm_mmfunction and the overloads of libxsmm_gemm, in C++98 so that every standard takes it.
extern "C" {
#include <libxsmm.h>
}
#include <vector>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

namespace
{

enum { M = 13, N = 5, K = 7, LDA = 17, LDB = 19, LDC = 23, ROOM = LDC * LDC };
enum { TRANS_A = LIBXSMM_GEMM_FLAG_TRANS_A, TRANS_B = LIBXSMM_GEMM_FLAG_TRANS_B };

// As yateto writes it: made before main, with scalars that are not of the kernel's type.
// NOLINTNEXTLINE(cert-err58-cpp)
const libxsmm_mmfunction<float> early =
    libxsmm_mmfunction<float>(LIBXSMM_GEMM_FLAG_NONE | LIBXSMM_GEMM_FLAG_TRANS_B, M, N, K, LDA, LDB,
                              LDC, 1.0, 0.0, LIBXSMM_GEMM_PREFETCH_BL2_VIA_C);

void expect(bool holds, const char *condition, int line)
{
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

// Small integers, and what a product makes of them.
template <typename T> struct product {
    std::vector<T> a, b, c, expected;

    product(int flags, int lda, int ldb, int ldc, T alpha, T beta) : a(ROOM), b(ROOM), c(ROOM)
    {
        for (int at = 0; at < ROOM; at++) {
            a[at] = T(at % 11 - 5);
            b[at] = T(at % 13 - 6);
            c[at] = T(at % 3 + 1);
        }
        expected = c;
        for (int j = 0; j < N; j++)
            for (int i = 0; i < M; i++) {
                T sum = 0;
                for (int l = 0; l < K; l++)
                    sum += a[flags & TRANS_A ? l + i * lda : i + l * lda] *
                           b[flags & TRANS_B ? j + l * ldb : l + j * ldb];
                expected[i + j * ldc] = alpha * sum + beta * c[i + j * ldc];
            }
    }

    bool comes_from(const libxsmm_mmfunction<T> &kernel) const
    {
        std::vector<T> plain = c, hinted = c;
        kernel(a.data(), b.data(), plain.data());
        kernel(a.data(), b.data(), hinted.data(), NULL, NULL, NULL);
        return plain == expected && hinted == expected;
    }
};

template <typename T> void test_constructors(int flags)
{
    typedef libxsmm_mmfunction<T> kernel;
    const int lda = flags & TRANS_A ? K : M, ldb = flags & TRANS_B ? N : K;
    const int hint = LIBXSMM_GEMM_PREFETCH_AL2;
    const product<T> adds(flags, lda, ldb, M, 1, 1), overwrites(flags, lda, ldb, M, 1, 0);
    const product<T> adds_padded(flags, LDA, LDB, LDC, 1, 1);
    const product<T> overwrites_padded(flags, LDA, LDB, LDC, 1, 0);

    EXPECT(flags != 0 || adds.comes_from(kernel(M, N, K)));
    EXPECT(adds.comes_from(kernel(flags, M, N, K)));
    EXPECT(adds.comes_from(kernel(flags, M, N, K, hint)));
    EXPECT(adds.comes_from(kernel(flags, M, N, K, 1.0, 1.0)));
    EXPECT(overwrites.comes_from(kernel(flags | LIBXSMM_GEMM_FLAG_BETA_0, M, N, K)));
    EXPECT(overwrites.comes_from(kernel(flags, M, N, K, 1, 0)));
    EXPECT(overwrites.comes_from(kernel(flags, M, N, K, T(1), T(0), hint)));
    EXPECT(overwrites.comes_from(kernel(flags, M, N, K, 1.0, 0.0, LIBXSMM_GEMM_PREFETCH_NONE)));
    EXPECT(adds_padded.comes_from(kernel(flags, M, N, K, LDA, LDB, LDC)));
    EXPECT(adds_padded.comes_from(kernel(flags, M, N, K, LDA, LDB, LDC, hint)));
    EXPECT(overwrites_padded.comes_from(kernel(flags, M, N, K, LDA, LDB, LDC, 1, 0)));
    EXPECT(overwrites_padded.comes_from(kernel(flags, M, N, K, LDA, LDB, LDC, 1, 0, hint)));
}

template <typename T> void test_objects(libxsmm_datatype type)
{
    typedef libxsmm_mmfunction<T> kernel;
    const libxsmm_gemm_shape shape = {M, N, K, M, K, M, type, type, type, type};
    const typename kernel::otype two = 2;
    kernel copy;

    EXPECT(!copy && !copy.kernel());
    copy = kernel(M, N, K);
    EXPECT(copy && copy.kernel() == libxsmm_dispatch_gemm(shape, 0, 0));
    EXPECT(!kernel(0, M, N, K, two, 1));
    EXPECT(!kernel(0, M, N, K, 1, two));
    EXPECT(!kernel(0, M, N, K, M - 1, K, M));
    EXPECT(!(libxsmm_mmfunction<short, T>(M, N, K)));
}

template <typename T> void test_gemm()
{
    const libxsmm_blasint m = M, n = N, k = K, lda = LDA, ldb = LDB, ldc = LDC;
    const T alpha = 2, beta = -3;
    product<T> full(TRANS_A, lda, ldb, ldc, alpha, beta), defaults(0, m, k, m, 1, 1);

    libxsmm_gemm("T", "N", &m, &n, &k, &alpha, full.a.data(), &lda, full.b.data(), &ldb, &beta,
                 full.c.data(), &ldc);
    EXPECT(full.c == full.expected);
    libxsmm_gemm(NULL, NULL, m, n, k, NULL, defaults.a.data(), NULL, defaults.b.data(), NULL, NULL,
                 defaults.c.data(), NULL);
    EXPECT(defaults.c == defaults.expected);
}

template <typename T> void test(libxsmm_datatype type)
{
    for (int flags = 0; flags <= LIBXSMM_GEMM_FLAG_TRANS_AB; flags++)
        test_constructors<T>(flags);
    test_objects<T>(type);
    test_gemm<T>();
}

} // namespace

int main()
{
    EXPECT(product<float>(TRANS_B, LDA, LDB, LDC, 1, 0).comes_from(early));
    EXPECT(libxsmm_cpuid() == libxsmm_cpuid(NULL));
    test<double>(LIBXSMM_DATATYPE_F64);
    test<float>(LIBXSMM_DATATYPE_F32);
    puts("ok: every constructor and overload computes its product");
}
