/* The generic kernels for a recipe's moves and triangles, step for step as recipe/ emits them. */
#ifndef XS_GENERIC_STEPS_H
#define XS_GENERIC_STEPS_H

#include "jit/generic/tile.h"

XS_INLINE void move_piece(scalar_type type, scalar_class beta_class, scalar beta, char *to,
                          const char *from, int piece)
{
    vec value = from ? load_piece(from, piece) : (vec){0};
    if (beta_class != SCALAR_ZERO) {
        const vec old = load_piece(to, piece);
        const vec kept = beta_class == SCALAR_ONE ? old : times(type, beta, old);
        value = from ? add(type, value, kept) : kept;
    }
    store_piece(to, value, piece);
}

XS_INLINE void move_columns(scalar_type type, block_move m, bool has_source,
                            scalar_class beta_class)
{
    const int real = real_bytes(type), piece = min_of(VECTOR, 32), lanes = piece / real;
    const bool has_vectors = m.to_strides.row == real && m.from_strides.row == real;
    const scalar beta = load_scalar(type, m.beta);
    for (int64_t j = 0; j < m.columns; j++) {
        const int64_t first = first_row(m.where, j);
        int64_t left = end_row(m.where, j, m.rows) - first;
        char *to = m.to + j * m.to_strides.column + first * m.to_strides.row;
        const char *from =
            (has_source ? m.from : m.to) + j * m.from_strides.column + first * m.from_strides.row;
        for (; has_vectors && left >= lanes; left -= lanes, to += piece, from += piece)
            move_piece(type, beta_class, beta, to, has_source ? from : NULL, piece);
        for (; left > 0; left--, to += m.to_strides.row, from += m.from_strides.row)
            move_piece(type, beta_class, beta, to, has_source ? from : NULL, real);
    }
}

/* The two usual cases get loops of their own. */
XS_INLINE void run_block_move(scalar_type type, const block_move *m)
{
    if (m->from && m->beta_class == SCALAR_ZERO)
        move_columns(type, *m, true, SCALAR_ZERO);
    else if (m->from && m->beta_class == SCALAR_ONE)
        move_columns(type, *m, true, SCALAR_ONE);
    else
        move_columns(type, *m, m->from != NULL, m->beta_class);
}

XS_INLINE vec negative(scalar_type type, vec x)
{
    return is_single(type) ? (vec) - (vec_of_floats)x : -x;
}

/* `diagonal` holds the reciprocals for a solve. */
XS_INLINE void apply_to_columns(scalar_type type, const small_triangle *t, int order,
                                const vec diagonal[], vec columns[])
{
    const bool single = is_single(type);
    const vec alpha = t->alpha ? load_piece(t->alpha, real_bytes(type)) : (vec){0};
    if (t->solves)
        UNROLLED (int j = 0; j < order; j++) {
            const char *entry = t->t + j * t->t_strides.column;
            vec sum = t->alpha ? multiply(type, columns[j], alpha) : columns[j];
            OPAQUE(entry);
            UNROLLED (int l = 0; l < j; l++, entry += t->t_strides.row)
                sum = fused(single, columns[l], negative(type, load_piece(entry, real_bytes(type))),
                            sum);
            columns[j] = t->has_unit_diagonal ? sum : multiply(type, sum, diagonal[j]);
        }
    else
        UNROLLED (int j = order - 1; j >= 0; j--) {
            const char *entry = t->t + j * t->t_strides.column;
            vec sum = t->has_unit_diagonal ? columns[j] : multiply(type, columns[j], diagonal[j]);
            OPAQUE(entry);
            UNROLLED (int l = 0; l < j; l++, entry += t->t_strides.row)
                sum = fused(single, columns[l], load_piece(entry, real_bytes(type)), sum);
            columns[j] = t->alpha ? multiply(type, sum, alpha) : sum;
        }
}

XS_INLINE vec reciprocal(scalar_type type, const char *at)
{
    if (is_single(type)) {
        const float inverse = 1 / (float)part_of(type, at, 0);
        return load_piece((const char *)&inverse, sizeof inverse);
    }
    const double inverse = 1 / part_of(type, at, 0);
    return load_piece((const char *)&inverse, sizeof inverse);
}

/* Any rows, one element at a time. Spare lanes repeat the last row. */
XS_INLINE void apply_to_few_rows(scalar_type type, const small_triangle *t, const vec diagonal[],
                                 char *b, int count)
{
    const int real = real_bytes(type);
    vec columns[TRIANGLE_ORDER];
    for (int j = 0; j < t->order; j++) {
        const char *column = b + j * t->b_strides.column;
        columns[j] = load_piece(column + (count - 1) * t->b_strides.row, real);
        for (int i = 0; i < count - 1; i++)
            memcpy((char *)&columns[j] + i * real, column + i * t->b_strides.row, real);
    }
    apply_to_columns(type, t, t->order, diagonal, columns);
    for (int j = 0; j < t->order; j++)
        for (int i = 0; i < count; i++)
            memcpy(b + i * t->b_strides.row + j * t->b_strides.column,
                   (char *)&columns[j] + i * real, real);
}

/* A whole vector of rows and the largest order. If the rows are contiguous, it transposes. */
XS_INLINE void apply_to_block(scalar_type type, const small_triangle *t, const vec diagonal[],
                              char *b)
{
    const int real = real_bytes(type), piece = min_of(VECTOR, TRIANGLE_ORDER * real);
    const bool is_backwards = t->b_strides.column < 0;
    vec columns[TRIANGLE_ORDER];
    char *lowest = is_backwards ? b + (TRIANGLE_ORDER - 1) * t->b_strides.column : b;
    char *first = (char *)&columns[is_backwards ? TRIANGLE_ORDER - 1 : 0];
    const int64_t step = is_backwards ? -VECTOR : VECTOR;
    if (t->b_strides.row == real)
        UNROLLED (int j = 0; j < TRIANGLE_ORDER; j++)
            columns[j] = load_piece(b + j * t->b_strides.column, VECTOR);
    else
        run_pack(real, VECTOR, lowest, t->b_strides.row, TRIANGLE_ORDER, first, step);
    apply_to_columns(type, t, TRIANGLE_ORDER, diagonal, columns);
    if (t->b_strides.row == real)
        UNROLLED (int j = 0; j < TRIANGLE_ORDER; j++)
            store_piece(b + j * t->b_strides.column, columns[j], VECTOR);
    else
        for (int j = 0; j < TRIANGLE_ORDER; j += piece / real)
            run_pack(real, piece, first + j * step, step, VECTOR / real, lowest + j * real,
                     t->b_strides.row);
}

XS_INLINE void run_triangle(scalar_type type, const small_triangle *triangle)
{
    const small_triangle t = *triangle;
    const int lanes = VECTOR / real_bytes(type);
    vec diagonal[TRIANGLE_ORDER];
    for (int j = 0; j < t.order && !t.has_unit_diagonal; j++) {
        const char *entry = t.t + j * (t.t_strides.row + t.t_strides.column);
        diagonal[j] = t.solves ? reciprocal(type, entry) : load_piece(entry, real_bytes(type));
    }
    for (int64_t first = 0; first < t.rows; first += lanes) {
        const int count = (int)min_of(t.rows - first, lanes);
        if (count == lanes && t.order == TRIANGLE_ORDER)
            apply_to_block(type, &t, diagonal, t.b + first * t.b_strides.row);
        else
            apply_to_few_rows(type, &t, diagonal, t.b + first * t.b_strides.row, count);
    }
}

#define DEFINE_STEPS(type)                               \
    static void move_##type(const block_move *m)         \
    {                                                    \
        run_block_move(type, m);                         \
    }                                                    \
    static void triangle_##type(const small_triangle *t) \
    {                                                    \
        run_triangle(type, t);                           \
    }

DEFINE_STEPS(TYPE_F32)
DEFINE_STEPS(TYPE_F64)

#endif
