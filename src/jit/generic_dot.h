/* The generic kernel for sums in chains: a few dot products at a time, which share one factor. */
#ifndef XS_GENERIC_DOT_H
#define XS_GENERIC_DOT_H

#include "jit/generic_tile.h"

enum { CHAIN_PARTS = CHAIN_BYTES / VECTOR, DOTS = 4 };

/* Vectors of k reals, and how far apart they and their results lie. */
typedef struct {
    const char *first;
    int64_t count, stride, c_stride;
} dot_side;

XS_INLINE vec fold_chains(scalar_type type, vec parts[])
{
    UNROLLED (int half = CHAIN_PARTS / 2; half >= 1; half /= 2)
        UNROLLED (int i = 0; i < half; i++)
            parts[i] = add(type, parts[i], parts[i + half]);
    vec sum = parts[0];
    const int rounds = __builtin_ctz(VECTOR / real_bytes(type));
    UNROLLED (int round = 1; round <= rounds; round++)
        sum =
            add(type, repeat_piece(sum, VECTOR >> round, 0), repeat_piece(sum, VECTOR >> round, 1));
    return sum;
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
        UNROLLED (int part = 0; part < CHAIN_PARTS; part++) {
            const vec factor = load_piece(shared + at + part * VECTOR, VECTOR);
            UNROLLED (int i = 0; i < DOTS; i++)
                chains[i][part] =
                    fused(is_single(type), load_piece(others[i] + at + part * VECTOR, VECTOR),
                          factor, chains[i][part]);
        }
    UNROLLED (int i = 0; i < DOTS; i++)
        sums[i] = fold_chains(type, chains[i]);
    for (; at < bytes; at += real)
        UNROLLED (int i = 0; i < DOTS; i++)
            sums[i] = fused(is_single(type), load_piece(others[i] + at, real),
                            load_piece(shared + at, real), sums[i]);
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
