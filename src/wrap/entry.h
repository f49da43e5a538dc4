/* The entry points. A registry hit goes from here straight to its kernel; all else is a miss. */
#ifndef XS_ENTRY_H
#define XS_ENTRY_H

#include "policy/dispatch.h"
#include "wrap/miss.h"

/* Runs the call if it is a hit. Until the width is known, only 32 bits of an integer are read. */
XS_INLINE bool run_hit(const gemm_call *call, integer_width width)
{
    const gemm_problem *p = &call->problem;
    const gemm_operands *x = &call->operands;
    gemm_kernel *kernel =
        (width == WIDTH_64 ? fits_key(p) : sizes_fit_key(p)) ? dispatch_hit(p) : NULL;
    if (XS_UNLIKELY(!kernel))
        return false;
    kernel(x->a, x->b, x->c, x->alpha, x->beta);
    return true;
}

XS_INLINE void enter_fortran(route *r, scalar_type type, integer_width width, fortran_arguments f,
                             const void *site)
{
    if (width != WIDTH_UNKNOWN || is_known_narrow(r, site)) {
        const gemm_call call = fortran_call(&f, type, width, site);
        if (run_hit(&call, width))
            return;
    }
    const fortran_arguments copy = f; /* so that a hit never has to store them */
    xs_fortran_miss(r, &copy, site);
}

XS_INLINE void enter_cblas(route *r, scalar_type type, integer_width width, cblas_arguments c,
                           const void *site)
{
    if (width != WIDTH_UNKNOWN || is_known_narrow(r, site)) {
        const gemm_call call = cblas_call(&c, type, width, site);
        if (run_hit(&call, width))
            return;
    }
    const cblas_arguments copy = c;
    xs_cblas_miss(r, &copy, site);
}

/* These follow a function's name. Fortran's hidden string lengths are not declared: C callers
 * leave them out. */
#define FORTRAN_DEFINITION(route, type, width)                                                   \
    (const char *transa, const char *transb, const void *m, const void *n, const void *k,        \
     const void *alpha, const void *a, const void *lda, const void *b, const void *ldb,          \
     const void *beta, void *c, const void *ldc)                                                 \
    {                                                                                            \
        enter_fortran(                                                                           \
            route, type, width,                                                                  \
            (fortran_arguments){transa, transb, m, n, k, lda, ldb, ldc, {a, b, c, alpha, beta}}, \
            __builtin_return_address(0));                                                        \
    }

#define CBLAS_DEFINITION(route, type, width)                                                 \
    (CBLAS_PARAMETERS(SCALAR_##type))                                                        \
    {                                                                                        \
        enter_cblas(route, type, width,                                                      \
                    (cblas_arguments){order,                                                 \
                                      transa,                                                \
                                      transb,                                                \
                                      m,                                                     \
                                      n,                                                     \
                                      k,                                                     \
                                      lda,                                                   \
                                      ldb,                                                   \
                                      ldc,                                                   \
                                      {a, b, c, ADDRESS_##type alpha, ADDRESS_##type beta}}, \
                    __builtin_return_address(0));                                            \
    }

/* CBLAS passes a real scalar by value and a complex one by address. */
#define SCALAR_TYPE_F32 float
#define SCALAR_TYPE_F64 double
#define SCALAR_TYPE_C32 const void *
#define SCALAR_TYPE_C64 const void *
#define ADDRESS_TYPE_F32 &
#define ADDRESS_TYPE_F64 &
#define ADDRESS_TYPE_C32
#define ADDRESS_TYPE_C64

#endif
