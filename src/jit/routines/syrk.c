/* Half of C = alpha * A * A' + beta * C, or of alpha * (A * B' + B * A') + beta * C. */
#include "jit/recipe/recipe.h"

/* A block on the diagonal is computed whole, in scratch, which must leave room for a panel. */
enum { DIAGONAL_ORDER = 16 };

typedef struct {
    int64_t first, count;
} range;

static void update(kitchen *k, matrix_ref c, multiplier beta, range rows, range columns,
                   int products)
{
    const matrix_ref factors[] = {operand(k, BASE_A), operand(k, BASE_B)};
    for (int i = 0; i < products; i++)
        xs_product(k, c, i ? BY_ONE : beta, BY_ALPHA, rows_of(factors[i], rows.first, rows.count),
                   transposed(rows_of(factors[!i], columns.first, columns.count)));
}

/* On the diagonal, the second product is the transpose of the first. */
XS_NOINLINE static void update_diagonal(kitchen *k, matrix_ref c, range block, int products)
{
    const matrix_ref square = diagonal_block(c, block.first, block.count);
    TAKE_SCRATCH(k, whole, block.count, block.count);
    update(k, whole, BY_ZERO, block, block, 1);
    xs_move(k, square, BY_BETA, whole, stored_half(k));
    if (products > 1)
        xs_move(k, square, BY_ONE, transposed(whole), stored_half(k));
    RELEASE_SCRATCH(k, whole);
}

static void update_half(kitchen *k, int products)
{
    const matrix_ref c = operand(k, BASE_C);
    for (int64_t first = 0; first < c.rows; first += DIAGONAL_ORDER) {
        const range block = {first, min_of(DIAGONAL_ORDER, c.rows - first)}, before = {0, first};
        const range rows = stored_half(k) == UPPER_TRIANGLE ? before : block;
        const range columns = stored_half(k) == UPPER_TRIANGLE ? block : before;
        update_diagonal(k, c, block, products);
        update(k, columns_of(rows_of(c, rows.first, rows.count), columns.first, columns.count),
               BY_BETA, rows, columns, products);
    }
}

void xs_recipe_syrk(kitchen *k)
{
    update_half(k, 1);
}

void xs_recipe_syr2k(kitchen *k)
{
    update_half(k, 2);
}
