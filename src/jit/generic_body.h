/* The generic kernels of one instruction set. Besides what generic_tile.h asks for, the including
 * file defines KERNELS, their name; NARROW_KERNELS, which take the pieces below a full vector; and
 * EACH_PIECE(X), which lists the pieces that it takes itself. */
#include "jit/generic_tile.h"

enum { CHAIN_PARTS = CHAIN_BYTES / VECTOR, DOT_TILE = 2, FEW_TERMS = 4 };

XS_INLINE void scale_only(scalar_type type, const gemm_problem *p, const gemm_operands *x)
{
    const int element = element_bytes(type);
    for (int64_t j = 0; j < p->n && p->beta != SCALAR_ONE; j++) {
        char *column = (char *)x->c + j * p->ldc * element;
        if (p->beta == SCALAR_ZERO)
            memset(column, 0, p->m * element);
        else
            for (char *c = column; c < column + p->m * element; c += element)
                store_piece(c, times(type, load_scalar(type, x->beta), load_piece(c, element)),
                            element);
    }
}

/* Folds the chains, and adds the terms from `a` and `b` on that are left over. */
XS_INLINE vec finish_chains(scalar_type type, const vec chains[], const char *a, const char *b,
                            int64_t left_bytes)
{
    const int real = real_bytes(type);
    vec parts[CHAIN_PARTS];
    UNROLLED (int i = 0; i < CHAIN_PARTS; i++)
        parts[i] = chains[i];
    UNROLLED (int half = CHAIN_PARTS / 2; half >= 1; half /= 2)
        UNROLLED (int i = 0; i < half; i++)
            parts[i] = add(type, parts[i], parts[i + half]);
    vec sum = parts[0];
    const int rounds = __builtin_ctz(VECTOR / real);
    UNROLLED (int round = 1; round <= rounds; round++) {
        const int half = VECTOR >> round;
        char bytes[2 * VECTOR];
        store_piece(bytes, sum, VECTOR);
        sum = add(type, load_piece(bytes, half), load_piece(bytes + half, half));
    }
    for (int64_t at = 0; at < left_bytes; at += real)
        sum = fused(is_single(type), load_piece(a + at, real), load_piece(b + at, real), sum);
    return sum;
}

XS_INLINE void dot_tile(scalar_type type, const gemm_problem *p, const gemm_operands *x,
                        int64_t row, int64_t column)
{
    const int real = real_bytes(type);
    const int64_t bytes = p->k * real, chained = bytes - bytes % CHAIN_BYTES;
    const char *a[DOT_TILE], *b[DOT_TILE];
    vec chains[DOT_TILE * DOT_TILE][CHAIN_PARTS] = {0};
    UNROLLED (int i = 0; i < DOT_TILE; i++) {
        a[i] = (const char *)x->a + min_of(row + i, p->m - 1) * p->lda * real;
        b[i] = (const char *)x->b + min_of(column + i, p->n - 1) * p->ldb * real;
    }
    for (int64_t at = 0; at < chained; at += CHAIN_BYTES)
        UNROLLED (int part = 0; part < CHAIN_PARTS; part++)
            UNROLLED (int e = 0; e < DOT_TILE * DOT_TILE; e++)
                chains[e][part] = fused(
                    is_single(type), load_piece(a[e % DOT_TILE] + at + part * VECTOR, VECTOR),
                    load_piece(b[e / DOT_TILE] + at + part * VECTOR, VECTOR), chains[e][part]);
    UNROLLED (int e = 0; e < DOT_TILE * DOT_TILE; e++) {
        const int i = e % DOT_TILE, j = e / DOT_TILE;
        if (row + i >= p->m || column + j >= p->n)
            continue;
        char *c = (char *)x->c + (row + i + (column + j) * p->ldc) * real;
        const vec sum =
            finish_chains(type, chains[e], a[i] + chained, b[j] + chained, bytes - chained);
        const scaling z = scaling_of(type, p, x, p->beta);
        store_piece(c, updated(type, &z, sum, c, real), real);
    }
}

XS_INLINE void run_rare_case(scalar_type type, const gemm_problem *p, const gemm_operands *x)
{
    if (p->m == 0 || p->n == 0)
        return;
    if (p->k == 0 || p->alpha == SCALAR_ZERO)
        scale_only(type, p, x);
    else if (!is_complex(type))
        for (int64_t j = 0; j < p->n; j += DOT_TILE)
            for (int64_t i = 0; i < p->m; i += DOT_TILE)
                dot_tile(type, p, x, i, j);
}

/* The next strip of a column that has `left` bytes to go, and no tile wider than `widest`. */
typedef struct {
    int piece, pieces;
    int64_t bytes;
} cut;

XS_INLINE cut next_cut(int64_t left, int widest, int vector, bool may_repeat)
{
    const int piece = power_below((int)min_of(min_of(left, widest), vector)),
              log = __builtin_ctz(piece);
    const int64_t needed = (left + piece - 1) >> log;
    /* Four pieces go as two and two, so that the last has a neighbour to overlap. */
    const int pieces =
        (int)min_of(needed == STRIP_PIECES + 1 ? 2 : needed, min_of(widest >> log, STRIP_PIECES));
    const int64_t repeats =
        may_repeat && needed > STRIP_PIECES + 1 ? (uint64_t)(needed - 2) / STRIP_PIECES : 1;
    return (cut){piece, pieces, min_of(left, repeats * pieces * piece)};
}

/* Cuts C into strips. With a panel, A is transposed, and a strip holds no more than fits in it. */
XS_INLINE void run_strips(scalar_type type, const gemm_problem *p, const gemm_operands *x,
                          char *panel)
{
    const int element = element_bytes(type);
    const matrix_strides a = strides_of(type, p->transa, p->lda);
    /* With few terms the stores take the time, and those across a whole cache line are slow. */
    const int vector = p->k <= FEW_TERMS ? min_of(VECTOR, CACHE_LINE / 2) : VECTOR;
    const bool is_long = panel && p->k > PANEL_BYTES / (STRIP_PIECES * VECTOR);
    const int widest = is_long ? (int)max_of(PANEL_BYTES / p->k, element) : STRIP_PIECES * VECTOR;
    strip s = {.b = strides_of(type, p->transb, p->ldb)};
    int64_t done = 0;
    do {
        const cut c = next_cut(p->m * element - done, widest, vector, !panel);
        const generic_kernels *set = c.piece < VECTOR ? &NARROW_KERNELS : &KERNELS;
        const piece_kernels *kernels = &set->pieces[type][__builtin_ctz(c.piece) - 2];
        const char *rows = (const char *)x->a + (panel ? done / element * a.row : done);
        const bool packs = panel && c.bytes > element;
        s.a = packs ? panel : rows;
        s.a_step = packs ? c.pieces * c.piece : a.column;
        s.c = (char *)x->c + done;
        s.c_last = min_of(c.bytes, c.pieces * c.piece) - c.piece;
        s.a_last = packs ? s.a_step - c.piece : s.c_last;
        s.bytes = c.bytes;
        for (int i = 0; packs && i < c.pieces; i++)
            kernels->pack(rows + min_of(i * c.piece, s.c_last) / element * a.row, a.row, p->k,
                          panel + i * c.piece, s.a_step);
        kernels->strips[c.pieces - 1](p, x, &s);
        done += c.bytes;
    } while (done < p->m * element);
}

XS_INLINE void run_generic(scalar_type type, const gemm_problem *p, const gemm_operands *x,
                           generic_kernel *rare_case, generic_kernel *transposed)
{
    if (XS_UNLIKELY(!p->m || !p->n || !p->k || p->alpha == SCALAR_ZERO || sums_in_chains(p)))
        rare_case(p, x);
    else if (p->transa != TRANS_NONE && (p->k > 1 || p->lda > 1))
        transposed(p, x);
    else
        run_strips(type, p, x, NULL);
}

/* Twelve accumulators fill AVX2's registers; eight cover the latency. */
#define DEFINE_STRIP(type, piece, pieces)                                                         \
    static void strip_##type##_##piece##_##pieces(const gemm_problem *p, const gemm_operands *x,  \
                                                  const strip *s)                                 \
    {                                                                                             \
        run_strip((tile_shape){type, piece, pieces, (pieces) == 1 ? MAX_COLUMNS : 12 / (pieces)}, \
                  p, x, s);                                                                       \
    }

#define DEFINE_PIECE(type, piece)                                                               \
    DEFINE_STRIP(type, piece, 1)                                                                \
    DEFINE_STRIP(type, piece, 2)                                                                \
    DEFINE_STRIP(type, piece, 3)                                                                \
    static void pack_##type##_##piece(const char *rows, int64_t stride, int64_t k, char *panel, \
                                      int64_t step)                                             \
    {                                                                                           \
        run_pack(element_bytes(type), piece, rows, stride, k, panel, step);                     \
    }

/* The panel and the rare cases stay out of line, so that other calls have a small frame. */
#define DEFINE_TYPE(type)                                                                    \
    XS_NOINLINE static void rare_##type(const gemm_problem *p, const gemm_operands *x)       \
    {                                                                                        \
        run_rare_case(type, p, x);                                                           \
    }                                                                                        \
    XS_NOINLINE static void transposed_##type(const gemm_problem *p, const gemm_operands *x) \
    {                                                                                        \
        _Alignas(CACHE_LINE) char panel[PANEL_BYTES];                                        \
        run_strips(type, p, x, panel);                                                       \
    }                                                                                        \
    static void generic_##type(const gemm_problem *p, const gemm_operands *x)                \
    {                                                                                        \
        run_generic(type, p, x, rare_##type, transposed_##type);                             \
    }

/* Only a full vector comes three at a time: three narrower pieces would fill a wider one. */
#define PIECE_ROW(type, piece)                                                                   \
    [type][__builtin_ctz(piece) - 2] = {pack_##type##_##piece,                                   \
                                        {strip_##type##_##piece##_1, strip_##type##_##piece##_2, \
                                         (piece) == VECTOR ? strip_##type##_##piece##_3 : NULL}},

#define TYPES_FROM_16(X, piece) X(TYPE_C64, piece) TYPES_FROM_8(X, piece)
#define TYPES_FROM_8(X, piece) X(TYPE_C32, piece) X(TYPE_F64, piece) X(TYPE_F32, piece)
#define PIECES_TO_16(X) TYPES_FROM_16(X, 16) TYPES_FROM_8(X, 8) X(TYPE_F32, 4)

EACH_PIECE(DEFINE_PIECE)
DEFINE_TYPE(TYPE_F32)
DEFINE_TYPE(TYPE_F64)
DEFINE_TYPE(TYPE_C32)
DEFINE_TYPE(TYPE_C64)

const generic_kernels KERNELS = {
    .of = {generic_TYPE_F32, generic_TYPE_F64, generic_TYPE_C32, generic_TYPE_C64},
    .pieces = {EACH_PIECE(PIECE_ROW)},
};
