/* Another interposer, which passes dgemm_ on as profilers do. */
#include "blas.h"
#include "harness.h"

#include <dlfcn.h>

void dgemm_(FORTRAN_PARAMETERS)
{
    static _Thread_local int depth;
    fortran_gemm *next = (fortran_gemm *)dlsym(RTLD_NEXT, "dgemm_");

    if (++depth > 8)
        fail("the tracer is called in a loop");
    next(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, transa_length,
         transb_length);
    depth--;
}
