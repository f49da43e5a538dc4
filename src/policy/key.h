/* What identifies a kernel. Entry points build it from raw arguments, unchecked: only valid
 * problems are ever stored, so an invalid one matches nothing. */
#ifndef XS_KEY_H
#define XS_KEY_H

#include <string.h>

#include "jit/problem.h"

typedef struct {
    uint32_t m, n, k, lda, ldb, ldc;
    uint32_t mode; /* never 0 */
} gemm_key;

enum { KEY_SIZE_BITS = 16, KEY_STRIDE_BITS = 31 };

/* Compares bits, since comparing a NaN would raise a floating-point exception. */
XS_INLINE scalar_class classify(scalar_type type, const void *scalar)
{
    const int bytes = real_bytes(type), unused_bits = 64 - 8 * bytes;
    uint64_t real = 0, imaginary = 0;
    memcpy(&real, scalar, bytes);
    if (is_complex(type))
        memcpy(&imaginary, (const char *)scalar + bytes, bytes);
    if (imaginary << unused_bits << 1)
        return SCALAR_OTHER;
    if (real == (bytes == 8 ? 0x3ff0000000000000 : 0x3f800000))
        return SCALAR_ONE;
    return real << unused_bits << 1 ? SCALAR_OTHER : SCALAR_ZERO;
}

XS_INLINE bool fits_key(const gemm_problem *p)
{
    return (uint64_t)(p->m | p->n | p->k) >> KEY_SIZE_BITS == 0 &&
           (uint64_t)(p->lda | p->ldb | p->ldc) >> KEY_STRIDE_BITS == 0;
}

XS_INLINE gemm_key key_of(const gemm_problem *p)
{
    const uint32_t mode =
        (p->type + 1) << 24 | p->beta << 18 | p->alpha << 16 | p->transa << 8 | p->transb;
    return (gemm_key){p->m, p->n, p->k, p->lda, p->ldb, p->ldc, mode};
}

/* For any CPU. The upper bits are the good ones. */
XS_INLINE uint64_t hash_of(gemm_key key)
{
    const uint32_t words[] = {key.m, key.n, key.k, key.lda, key.ldb, key.ldc, key.mode};
    uint64_t hash = 0;
    for (int i = 0; i < XS_COUNT(words); i++)
        hash = (hash + words[i]) * 0x9e3779b97f4a7c15;
    return hash;
}

#endif
