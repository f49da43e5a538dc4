/* Brings steps into the forms that the cooks take. */
#include "jit/recipe/recipe.h"

#include "jit/signature.h"

/* A vector with an increment is gathered if it is at least this long, so many elements at a time.
 */
enum { SHORTEST_GATHERED = 4, MOST_GATHERED = 128 };

#define RECIPE_ROW(name, ...) [ROUTINE_##name] = xs_recipe_##name,
static recipe *const RECIPES[ROUTINE_COUNT] = {EACH_ROUTINE(RECIPE_ROW, )};

void xs_cook(kitchen *k)
{
    const gemm_problem *p = k->p;
    const bool updates_rank = p->options & OPTION_RANK_UPDATE;
    /* With nothing to sum, gemv leaves y alone but a rank update still scales C. */
    if (p->m == 0 || p->n == 0 || (p->k == 0 && !updates_rank))
        return;
    if (p->alpha != SCALAR_ZERO && p->k != 0) {
        RECIPES[p->routine](k);
    } else if (p->beta != SCALAR_ONE) {
        const matrix_ref c = operand(k, BASE_C);
        k->cook->move(k, &(move_step){&c, NULL, BY_BETA, updates_rank ? stored_half(k) : WHOLE});
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the result
matrix_ref xs_scratch(kitchen *k, char *space, int64_t rows, int64_t columns)
{
    const int64_t offset =
        k->is_running ? round_up((intptr_t)space, CACHE_LINE) : k->scratch_in_use;
    k->scratch_in_use += (int)round_up(rows * columns * k->element, CACHE_LINE);
    return (matrix_ref){IR_SCRATCH, offset, k->element, rows * k->element, rows, columns};
}

static bool has_contiguous_columns(const kitchen *k, const matrix_ref *x)
{
    return x->rows == 1 || x->row == k->element;
}

static void direct_product(kitchen *k, const matrix_ref *c, multiplier beta, multiplier alpha,
                           const matrix_ref *a, const matrix_ref *b)
{
    const bool a_as_is = has_contiguous_columns(k, a), b_as_is = has_contiguous_columns(k, b);
    const int log = __builtin_ctz(k->element);
    const gemm_problem p = {k->p->type,
                            a_as_is ? TRANS_NONE : TRANS_PLAIN,
                            b_as_is ? TRANS_NONE : TRANS_PLAIN,
                            class_of(k, alpha),
                            class_of(k, beta),
                            c->rows,
                            c->columns,
                            a->columns,
                            (a_as_is ? a->column : a->row) >> log,
                            (b_as_is ? b->column : b->row) >> log,
                            c->column >> log,
                            k->p->routine};
    k->cook->product(k, &(product_step){p, a, b, c, alpha, beta});
}

XS_NOINLINE static void gathered_product(kitchen *k, matrix_ref c, multiplier beta,
                                         multiplier alpha, matrix_ref a, matrix_ref b)
{
    TAKE_SCRATCH(k, sums, c.rows, 1);
    direct_product(k, &sums, BY_ZERO, alpha, &a, &b);
    xs_move(k, c, beta, sums, WHOLE);
    RELEASE_SCRATCH(k, sums);
}

void xs_product(kitchen *k, matrix_ref c, multiplier beta, multiplier alpha, matrix_ref a,
                matrix_ref b)
{
    if (!c.rows || !c.columns || !a.columns)
        return;
    if (has_contiguous_columns(k, &c)) {
        direct_product(k, &c, beta, alpha, &a, &b);
    } else if (c.columns == 1 && c.rows >= SHORTEST_GATHERED) {
        for (int64_t i = 0; i < c.rows; i += MOST_GATHERED) {
            const int64_t rows = min_of(c.rows - i, MOST_GATHERED);
            gathered_product(k, rows_of(c, i, rows), beta, alpha, rows_of(a, i, rows), b);
        }
    } else {
        const matrix_ref turned[] = {transposed(c), transposed(b), transposed(a)};
        direct_product(k, &turned[0], beta, alpha, &turned[1], &turned[2]);
    }
}

void xs_move(kitchen *k, matrix_ref to, multiplier beta, matrix_ref from, matrix_part where)
{
    if (to.row != k->element && to.columns > 1) {
        to = transposed(to);
        from = transposed(from);
        where = mirrored(where);
    }
    k->cook->move(k, &(move_step){&to, &from, beta, where});
}

/* A lower triangle is an upper one with its rows and columns reversed. */
static void small_triangular(kitchen *k, matrix_ref b, multiplier alpha, triangle_ref t,
                             bool solves)
{
    if (t.half == LOWER_TRIANGLE) {
        b = backwards(b);
        t.matrix = transposed(backwards(transposed(backwards(t.matrix))));
    }
    k->cook->triangle(k, &(triangle_step){b, t.matrix, alpha, solves, t.has_unit_diagonal});
}

/* Halves T. The columns of B in one half feed those in the other through a product. */
void xs_triangular(kitchen *k, matrix_ref b, multiplier alpha, triangle_ref t,
                   bool solves) // NOLINT(misc-no-recursion)
{
    const int64_t order = b.columns, head = round_up(order / 2, TRIANGLE_ORDER);
    if (order <= TRIANGLE_ORDER) {
        small_triangular(k, b, alpha, t, solves);
        return;
    }
    const bool is_upper = t.half == UPPER_TRIANGLE;
    const int64_t from = is_upper ? 0 : head, to = head - from,
                  from_count = is_upper ? head : order - head;
    matrix_ref feeding = columns_of(b, from, from_count),
               fed = columns_of(b, to, order - from_count);
    const matrix_ref between =
        columns_of(rows_of(t.matrix, from, feeding.columns), to, fed.columns);
    const triangle_ref feeding_t = {diagonal_block(t.matrix, from, feeding.columns), t.half,
                                    t.has_unit_diagonal};
    const triangle_ref fed_t = {diagonal_block(t.matrix, to, fed.columns), t.half,
                                t.has_unit_diagonal};

    xs_triangular(k, solves ? feeding : fed, alpha, solves ? feeding_t : fed_t, solves);
    feeding.base = BASE_B;
    xs_product(k, fed, solves ? alpha : BY_ONE, solves ? BY_MINUS_ONE : alpha, feeding, between);
    feeding.base = b.base;
    xs_triangular(k, solves ? fed : feeding, solves ? BY_ONE : alpha, solves ? fed_t : feeding_t,
                  solves);
}
