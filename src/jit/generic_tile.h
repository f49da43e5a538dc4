/* The arithmetic of the generic kernels, step for step that of tile.c and epilogue.c.
 *
 * The including file defines, for its instruction set:
 *   vec                           a vector of doubles, which also carries floats
 *   load_piece(at, bytes)         a power of two of bytes, repeated to fill the vector
 *   load_lanes(at[])              16 bytes from each address
 *   fused(single, x, y, z)        x * y + z
 *   swap_pairs(single, x)         as IR_SWAP_PAIRS
 *   zip(unit, high, x, y)         as IR_ZIP_LOW and IR_ZIP_HIGH
 * Types, piece sizes and counts are constants in every call, so the loops over them unroll. */
#ifndef XS_GENERIC_TILE_H
#define XS_GENERIC_TILE_H

#include <string.h>

#include "jit/generic.h"

#define UNROLLED _Pragma("GCC unroll 8") for

typedef float vec_of_floats __attribute__((vector_size(sizeof(vec))));

enum { VECTOR = sizeof(vec), MAX_COLUMNS = 8 };

XS_INLINE bool is_single(scalar_type type)
{
    return real_bytes(type) == 4;
}

XS_INLINE vec add(scalar_type type, vec x, vec y)
{
    return is_single(type) ? (vec)((vec_of_floats)x + (vec_of_floats)y) : x + y;
}

XS_INLINE vec multiply(scalar_type type, vec x, vec y)
{
    return is_single(type) ? (vec)((vec_of_floats)x * (vec_of_floats)y) : x * y;
}

XS_INLINE void store_piece(char *at, vec x, int bytes)
{
    memcpy(at, &x, bytes);
}

/* `first` in the even lanes and its negative in the odd. */
XS_INLINE vec signs(scalar_type type, int first)
{
    const float singles[] = {(float)first, (float)-first};
    const double doubles[] = {first, -first};
    return is_single(type) ? load_piece((const char *)singles, sizeof singles)
                           : load_piece((const char *)doubles, sizeof doubles);
}

/* Adds what the imaginary part of z contributes to z * x. */
XS_INLINE vec finish_product(scalar_type type, const char *z, vec x, vec by_real)
{
    if (!is_complex(type))
        return by_real;
    const vec imaginary = load_piece(z + real_bytes(type), real_bytes(type));
    return fused(is_single(type), swap_pairs(is_single(type), x),
                 multiply(type, imaginary, signs(type, -1)), by_real);
}

XS_INLINE vec times(scalar_type type, const char *z, vec x)
{
    return finish_product(type, z, x, multiply(type, x, load_piece(z, real_bytes(type))));
}

XS_INLINE vec times_plus(scalar_type type, const char *z, vec x, vec y)
{
    return finish_product(type, z, x,
                          fused(is_single(type), x, load_piece(z, real_bytes(type)), y));
}

XS_INLINE vec merge(scalar_type type, const gemm_problem *p, vec by_real, vec by_imaginary)
{
    const bool single = is_single(type);
    const bool bar_a = p->transa == TRANS_CONJUGATE, bar_b = p->transb == TRANS_CONJUGATE;
    const vec swapped = swap_pairs(single, by_imaginary), flip = signs(type, 1);
    if (bar_a != bar_b)
        return bar_a ? fused(single, by_real, flip, swapped)
                     : fused(single, swapped, flip, by_real);
    const vec product = fused(single, swapped, signs(type, -1), by_real);
    return bar_a ? fused(single, product, flip, (vec){0}) : product;
}

/* The new value of the piece of C at `c`. */
XS_INLINE vec updated(scalar_type type, const gemm_problem *p, const gemm_operands *x, vec sum,
                      const char *c, int piece)
{
    if (p->beta == SCALAR_ZERO)
        return p->alpha == SCALAR_ONE ? sum : times(type, x->alpha, sum);
    const vec old = load_piece(c, piece);
    const vec kept = p->beta == SCALAR_ONE ? old : times(type, x->beta, old);
    return p->alpha == SCALAR_ONE ? add(type, sum, kept) : times_plus(type, x->alpha, sum, kept);
}

/* The shape of a tile in registers. */
typedef struct {
    scalar_type type;
    int piece, pieces, factors; /* a complex column has two factors */
} tile_shape;

typedef struct {
    vec of[MAX_COLUMNS][STRIP_PIECES];
} tile_sums;

XS_INLINE int64_t piece_offset(tile_shape t, int i, int64_t last)
{
    return i > 0 && i == t.pieces - 1 ? last : i * t.piece;
}

/* Columns past the last repeat it, which costs less than a branch on their number. */
XS_INLINE void sum_tile(tile_shape t, const strip *s, const char *b, matrix_strides strides,
                        const gemm_problem *p, int64_t columns, tile_sums *sums)
{
    const int reals = reals_per_element(t.type), real = real_bytes(t.type);
    int64_t offsets[MAX_COLUMNS];
    UNROLLED (int j = 0; j < t.factors; j++) {
        offsets[j] = min_of(j / reals, columns - 1) * strides.column;
        UNROLLED (int i = 0; i < t.pieces; i++)
            sums->of[j][i] = (vec){0};
    }
    const char *a = s->a;
    for (int64_t left = p->k;; a += s->a_step, b += strides.row) {
        vec rows[STRIP_PIECES];
        UNROLLED (int i = 0; i < t.pieces; i++)
            rows[i] = load_piece(a + piece_offset(t, i, s->a_last), t.piece);
        UNROLLED (int j = 0; j < t.factors; j++) {
            const vec factor =
                load_piece(b + (j < reals ? 0 : offsets[j]) + j % reals * real, real);
            UNROLLED (int i = 0; i < t.pieces; i++)
                sums->of[j][i] = fused(is_single(t.type), rows[i], factor, sums->of[j][i]);
        }
        if (--left == 0)
            break;
    }
}

XS_INLINE void run_strip(tile_shape t, const gemm_problem *problem, const gemm_operands *x,
                         const strip *rows)
{
    /* Copies, since a store to C could change the originals for all that the compiler knows. */
    const gemm_problem p = *problem;
    const strip s = *rows;
    const int reals = reals_per_element(t.type), columns = t.factors / reals;
    const matrix_strides strides = strides_of(t.type, p.transb, p.ldb);
    char *c = s.c;
    int64_t left = p.n;
    for (const char *b = x->b;; b += columns * strides.column) {
        tile_sums sums;
        sum_tile(t, &s, b, strides, &p, left, &sums);
        UNROLLED (int j = 0; j < t.factors; j += reals) {
            vec *column = sums.of[j];
            UNROLLED (int i = 0; i < t.pieces; i++) {
                const vec sum =
                    reals == 2 ? merge(t.type, &p, column[i], sums.of[j + 1][i]) : column[i];
                column[i] = updated(t.type, &p, x, sum, c + piece_offset(t, i, s.c_last), t.piece);
            }
            UNROLLED (int i = 0; i < t.pieces; i++)
                store_piece(c + piece_offset(t, i, s.c_last), column[i], t.piece);
            if (--left == 0)
                return;
            c += p.ldc * element_bytes(t.type);
        }
    }
}

/* Transposes 16 bytes of each row, by the rounds of xs_slice_transpose. */
XS_INLINE void pack_block(int element, int piece, const char *rows, int64_t stride, char *panel,
                          int64_t step)
{
    const int count = 16 / element;
    vec held[4], next[4];
    UNROLLED (int i = 0; i < count; i++) {
        const char *lanes[VECTOR / 16];
        UNROLLED (int lane = 0; lane < VECTOR / 16; lane++)
            lanes[lane] = rows + (lane * count + i) % (piece / element) * stride;
        held[i] = load_lanes(lanes);
    }
    UNROLLED (int round = 0; round < count / 2; round++) {
        UNROLLED (int i = 0; i < count; i++)
            next[i] = zip(element, i % 2, held[i / 2], held[i / 2 + count / 2]);
        UNROLLED (int i = 0; i < count; i++)
            held[i] = next[i];
    }
    UNROLLED (int i = 0; i < count; i++)
        store_piece(panel + i * step, held[i], piece);
}

XS_INLINE void run_pack(int element, int piece, const char *rows, int64_t stride, int64_t k,
                        char *panel, int64_t step)
{
    const int count = 16 / element;
    for (int64_t l = 0; l < k && k >= count; l += count) {
        const int64_t term = min_of(l, k - count);
        pack_block(element, piece, rows + term * element, stride, panel + term * step, step);
    }
    for (int64_t l = 0; l < k && k < count; l++)
        for (int i = 0; i < piece / element; i++)
            memcpy(panel + l * step + i * element, rows + i * stride + l * element, element);
}

#endif
