/* For C++: a kernel as a function object, and libxsmm_gemm for either precision. */
#ifndef LIBXSMM_CXX_H
#define LIBXSMM_CXX_H
#ifdef __cplusplus

#include <stdio.h>

#include "libxsmm_dispatch.h"
#include "libxsmm_gemm.h"
#include "libxsmm_service.h"

/* Programs include libxsmm.h inside extern "C" too. */
extern "C++" {

/* An element type's datatype, and the type in which alpha and beta are passed. As a float, 1.0
 * would convert no better than to a leading dimension, and constructors would be ambiguous. */
template <typename T> struct libxsmm_element_ {
    static const libxsmm_datatype datatype = LIBXSMM_DATATYPE_UNSUPPORTED;
    typedef T scalar;
};
template <> struct libxsmm_element_<double> {
    static const libxsmm_datatype datatype = LIBXSMM_DATATYPE_F64;
    typedef double scalar;
};
template <> struct libxsmm_element_<float> {
    static const libxsmm_datatype datatype = LIBXSMM_DATATYPE_F32;
    typedef double scalar;
};

/* C = op(A) * op(B) + beta * C, for one shape. Omitted leading dimensions have no padding, and
 * beta defaults to 1. The object tests false if there is no such kernel: alpha must be 1, beta 0
 * or 1, and the types both double or both float. */
template <typename In, typename Out = In, int Prefetch = LIBXSMM_PREFETCH> class libxsmm_mmfunction
{
    typedef typename libxsmm_element_<Out>::scalar scalar;

  public:
    typedef In itype;
    typedef Out otype;

    libxsmm_mmfunction() : function()
    {
    }

    libxsmm_mmfunction(int m, int n, int k)
        : function(dispatch(LIBXSMM_GEMM_FLAG_NONE, m, n, k, m, k, m, Prefetch))
    {
    }

    libxsmm_mmfunction(int flags, int m, int n, int k, int prefetch = Prefetch)
        : function(
              dispatch(flags, m, n, k, rows_of_a(flags, m, k), rows_of_b(flags, n, k), m, prefetch))
    {
    }

    libxsmm_mmfunction(int flags, int m, int n, int k, scalar alpha, scalar beta,
                       int prefetch = Prefetch)
        : function(dispatch(flags, m, n, k, rows_of_a(flags, m, k), rows_of_b(flags, n, k), m,
                            prefetch, alpha, beta))
    {
    }

    libxsmm_mmfunction(int flags, int m, int n, int k, int lda, int ldb, int ldc,
                       int prefetch = Prefetch)
        : function(dispatch(flags, m, n, k, lda, ldb, ldc, prefetch))
    {
    }

    libxsmm_mmfunction(int flags, int m, int n, int k, int lda, int ldb, int ldc, scalar alpha,
                       scalar beta, int prefetch = Prefetch)
        : function(dispatch(flags, m, n, k, lda, ldb, ldc, prefetch, alpha, beta))
    {
    }

    libxsmm_gemmfunction kernel() const
    {
        return function;
    }

    /* Unlike bool, a pointer cannot be taken for a number by mistake. */
    operator const void *() const
    {
        return function ? this : NULL;
    }

    void operator()(const In *a, const In *b, Out *c) const
    {
        libxsmm_gemm_param param; /* The kernel reads no other field. */
        param.a.primary = const_cast<In *>(a);
        param.b.primary = const_cast<In *>(b);
        param.c.primary = c;
        function(&param);
    }

    /* The operands of the next call are a hint, and may be null. */
    void operator()(const In *a, const In *b, Out *c, const In * /*pa*/, const In * /*pb*/,
                    const Out * /*pc*/) const
    {
        (*this)(a, b, c);
    }

  private:
    libxsmm_gemmfunction function;

    static int rows_of_a(int flags, int m, int k)
    {
        return flags & LIBXSMM_GEMM_FLAG_TRANS_A ? k : m;
    }

    static int rows_of_b(int flags, int n, int k)
    {
        return flags & LIBXSMM_GEMM_FLAG_TRANS_B ? n : k;
    }

    static libxsmm_gemmfunction dispatch(int flags, int m, int n, int k, int lda, int ldb, int ldc,
                                         int prefetch, scalar alpha = scalar(1),
                                         scalar beta = scalar(1))
    {
        const libxsmm_datatype in = libxsmm_element_<In>::datatype;
        const libxsmm_datatype out = libxsmm_element_<Out>::datatype;
        const libxsmm_gemm_shape shape = {m, n, k, lda, ldb, ldc, in, in, out, out};

        if (alpha != scalar(1) || (beta != scalar(0) && beta != scalar(1))) {
            explain_refusal();
            return NULL;
        }
        if (beta == scalar(0))
            flags |= LIBXSMM_GEMM_FLAG_BETA_0;
        return libxsmm_dispatch_gemm(shape, static_cast<libxsmm_bitfield>(flags),
                                     static_cast<libxsmm_bitfield>(prefetch));
    }

    static void explain_refusal()
    {
        if (libxsmm_get_verbosity() != 0)
            fputs("LIBXSMM ERROR: libxsmm_mmfunction: alpha must be 1, and beta 0 or 1\n", stderr);
    }
};

/* libxsmm_dgemm or libxsmm_sgemm, with the sizes by pointer or by value. Templates would not take
 * NULL for alpha and beta. */
#define LIBXSMM_DEFINE_GEMM_(T, GEMM)                                                            \
    inline void libxsmm_gemm(const char *transa, const char *transb, const libxsmm_blasint *m,   \
                             const libxsmm_blasint *n, const libxsmm_blasint *k, const T *alpha, \
                             const T *a, const libxsmm_blasint *lda, const T *b,                 \
                             const libxsmm_blasint *ldb, const T *beta, T c[],                   \
                             const libxsmm_blasint *ldc)                                         \
    {                                                                                            \
        GEMM(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);                      \
    }                                                                                            \
    inline void libxsmm_gemm(const char *transa, const char *transb, libxsmm_blasint m,          \
                             libxsmm_blasint n, libxsmm_blasint k, const T *alpha, const T *a,   \
                             const libxsmm_blasint *lda, const T *b, const libxsmm_blasint *ldb, \
                             const T *beta, T c[], const libxsmm_blasint *ldc)                   \
    {                                                                                            \
        GEMM(transa, transb, &m, &n, &k, alpha, a, lda, b, ldb, beta, c, ldc);                   \
    }
LIBXSMM_DEFINE_GEMM_(double, libxsmm_dgemm)
LIBXSMM_DEFINE_GEMM_(float, libxsmm_sgemm)
#undef LIBXSMM_DEFINE_GEMM_
}

#endif
#endif
