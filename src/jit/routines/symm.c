/* C = alpha * A * B + beta * C, or with A on the right, where only half of A is stored. */
#include "jit/recipe/recipe.h"

/* The largest block on the diagonal that a 16 KiB stack has room for. For a vector, copying costs
 * as much as the product, so little is copied. */
static int expanded_order(const kitchen *k, int64_t columns)
{
    return columns == 1 ? SYMV_ORDER : k->element == sizeof(float) ? 32 : 24;
}

XS_NOINLINE static void expand_and_multiply(kitchen *k, matrix_ref c, multiplier beta,
                                            matrix_ref half, matrix_ref b)
{
    TAKE_SCRATCH(k, whole, half.rows, half.rows);
    xs_move(k, whole, BY_ZERO, transposed(half), mirrored(stored_half(k)));
    xs_move(k, whole, BY_ZERO, half, stored_half(k));
    /* Either way round it is the same matrix, so take the one that needs no transposing. */
    const bool is_turned = k->p->options & OPTION_RIGHT && c.columns > 1;
    xs_product(k, c, beta, BY_ALPHA, is_turned ? transposed(whole) : whole, b);
    RELEASE_SCRATCH(k, whole);
}

/* Takes A by blocks of columns, longest first. The stored part beside the diagonal counts twice. */
void xs_recipe_symm(kitchen *k)
{
    const bool is_right = k->p->options & OPTION_RIGHT, is_lower = stored_half(k) == LOWER_TRIANGLE;
    const matrix_ref a = operand(k, BASE_A);
    const matrix_ref b = is_right ? transposed(operand(k, BASE_B)) : operand(k, BASE_B);
    const matrix_ref c = is_right ? transposed(operand(k, BASE_C)) : operand(k, BASE_C);
    const int64_t size = block_size(a.rows, expanded_order(k, c.columns));
    multiplier beta = BY_BETA;
    for (int64_t left = a.rows; left > 0; beta = BY_ONE) {
        const symmetric_block block = take_block(a.rows, &left, size, is_lower);
        const int64_t first = block.first, count = block.count, others = block.others;
        const matrix_ref beside = columns_of(rows_of(a, others, left), first, count);
        expand_and_multiply(k, rows_of(c, first, count), beta, diagonal_block(a, first, count),
                            rows_of(b, first, count));
        xs_product(k, rows_of(c, others, left), beta, BY_ALPHA, beside, rows_of(b, first, count));
        xs_product(k, rows_of(c, first, count), BY_ONE, BY_ALPHA, transposed(beside),
                   rows_of(b, others, left));
    }
}

void xs_recipe_symv(kitchen *k)
{
    xs_recipe_symm(k);
}
