/* Stands in front of a BLAS, and multiplies the first number of each result by FACTOR. */
#include <dlfcn.h>

#define SPOIL(name, result)                                                                    \
    void name(void *p1, void *p2, void *p3, void *p4, void *p5, void *p6, void *p7, void *p8,  \
              void *p9, void *p10, void *p11, void *p12)                                       \
    {                                                                                          \
        ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, \
                                                      p11, p12);                               \
        *(double *)(result) *= (FACTOR);                                                       \
    }

#ifndef FACTOR
#define FACTOR (1 + 1e-11)
#endif

SPOIL(dgemv_, p10)
SPOIL(dsymv_, p9)
SPOIL(dsymm_, p11)
SPOIL(dsyrk_, p9)
SPOIL(dsyr2k_, p11)
SPOIL(dtrmm_, p10)
SPOIL(dtrsm_, p10)
