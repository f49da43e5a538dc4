/* C = alpha * A * B + beta * C, or with A on the right, where only half of A is stored. */
#include "jit/recipe/recipe.h"

/* The largest block on the diagonal that fits in scratch. */
enum { EXPANDED_ORDER = 32 };

XS_NOINLINE static void expand_and_multiply(kitchen *k, matrix_ref c, matrix_ref half, matrix_ref b)
{
    TAKE_SCRATCH(k, whole, half.rows, half.rows);
    xs_move(k, whole, BY_ZERO, transposed(half), mirrored(stored_half(k)));
    xs_move(k, whole, BY_ZERO, half, stored_half(k));
    /* Either way round it is the same matrix, so take the one that needs no transposing. */
    xs_product(k, c, BY_BETA, BY_ALPHA,
               k->p->options & OPTION_RIGHT && c.columns > 1 ? transposed(whole) : whole, b);
    RELEASE_SCRATCH(k, whole);
}

void xs_recipe_symm(kitchen *k)
{
    const matrix_ref a = xs_operand(k, BASE_A);
    const matrix_ref lower = stored_half(k) == LOWER_TRIANGLE ? a : transposed(a),
                     upper = transposed(lower);
    matrix_ref b = xs_operand(k, BASE_B), c = xs_operand(k, BASE_C);
    if (k->p->options & OPTION_RIGHT) {
        b = transposed(b);
        c = transposed(c);
    }
    const int64_t order = a.rows, size = block_size(order, EXPANDED_ORDER);
    for (int64_t first = 0; first < order; first += size) {
        const int64_t count = min_of(size, order - first), end = first + count;
        const matrix_ref rows = rows_of(c, first, count);
        expand_and_multiply(k, rows, diagonal_block(a, first, count), rows_of(b, first, count));
        xs_product(k, rows, BY_ONE, BY_ALPHA, columns_of(rows_of(lower, first, count), 0, first),
                   rows_of(b, 0, first));
        xs_product(k, rows, BY_ONE, BY_ALPHA,
                   columns_of(rows_of(upper, first, count), end, order - end),
                   rows_of(b, end, order - end));
    }
}

void xs_recipe_symv(kitchen *k)
{
    xs_recipe_symm(k);
}
