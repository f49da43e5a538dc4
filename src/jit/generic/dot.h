/* The generic kernel for sums in chains: a few dot products at a time, which share one factor. */
#ifndef XS_GENERIC_DOT_H
#define XS_GENERIC_DOT_H

#include "jit/generic/tile.h"

enum { CHAIN_PARTS = CHAIN_BYTES / VECTOR, DOTS = 4 };

/* Vectors of k reals, and how far apart they and their results lie. */
typedef struct {
    const char *first;
    int64_t count, stride, c_stride;
} dot_side;

/* Adds `bytes` of terms to chains that fill as many. Less than a vector is repeated. */
XS_INLINE void join_chains(scalar_type type, int bytes, const char *shared, const char *others[],
                           int64_t at, vec chains[][CHAIN_PARTS])
{
    const int piece = min_of(bytes, VECTOR);
    UNROLLED (int part = 0; part < bytes / piece; part++) {
        const vec factor = load_piece(shared + at + part * piece, piece);
        UNROLLED (int i = 0; i < DOTS; i++)
            chains[i][part] =
                fused(is_single(type), load_piece(others[i] + at + part * piece, piece), factor,
                      chains[i][part]);
    }
}

/* Leaves chains that fill `bytes`. */
XS_INLINE void halve_chains(scalar_type type, int bytes, vec parts[])
{
    if (bytes < VECTOR)
        parts[0] = add(type, repeat_piece(parts[0], bytes, 0), repeat_piece(parts[0], bytes, 1));
    UNROLLED (int i = 0; i < bytes / VECTOR; i++)
        parts[i] = add(type, parts[i], parts[i + bytes / VECTOR]);
}

/* Vectors past the side's last repeat it. */
XS_INLINE void sum_dots(scalar_type type, int64_t bytes, const char *shared, dot_side side,
                        vec sums[])
{
    const int real = real_bytes(type);
    const char *others[DOTS];
    vec chains[DOTS][CHAIN_PARTS];
    UNROLLED (int i = 0; i < DOTS; i++) {
        others[i] = side.first + min_of(i, side.count - 1) * side.stride;
        UNROLLED (int part = 0; part < CHAIN_PARTS; part++)
            chains[i][part] = (vec){0};
    }
    int64_t at = 0;
    for (; at + CHAIN_BYTES <= bytes; at += CHAIN_BYTES)
        join_chains(type, CHAIN_BYTES, shared, others, at, chains);
    UNROLLED (int round = 1; round <= __builtin_ctz(CHAIN_BYTES / real); round++) {
        const int left = CHAIN_BYTES >> round;
        UNROLLED (int i = 0; i < DOTS; i++)
            halve_chains(type, left, chains[i]);
        if (bytes & left)
            join_chains(type, left, shared, others, at, chains);
        at += bytes & left;
    }
    UNROLLED (int i = 0; i < DOTS; i++)
        sums[i] = chains[i][0];
}

XS_INLINE void run_dots(scalar_type type, const gemm_problem *p, const gemm_operands *x)
{
    const int real = real_bytes(type);
    const int64_t bytes = p->k * real;
    const dot_side rows = {x->a, p->m, p->m > 1 ? p->lda * real : 0, real};
    const dot_side columns = {x->b, p->n, p->n > 1 ? p->ldb * real : 0,
                              p->n > 1 ? p->ldc * real : 0};
    const dot_side many = p->m >= p->n ? rows : columns, few = p->m >= p->n ? columns : rows;
    const scaling z = scaling_of(type, p, x, p->beta);
    for (int64_t first = 0; first < many.count; first += DOTS)
        for (int64_t j = 0; j < few.count; j++) {
            const dot_side side = {many.first + first * many.stride, many.count - first,
                                   many.stride};
            char *c = (char *)x->c + first * many.c_stride + j * few.c_stride;
            vec sums[DOTS];
            sum_dots(type, bytes, few.first + j * few.stride, side, sums);
            UNROLLED (int i = 0; i < DOTS; i++)
                if (i < side.count)
                    store_piece(c + i * many.c_stride,
                                updated(type, &z, sums[i], c + i * many.c_stride, real), real);
        }
}

#endif
