#include <math.h>

#include "jit/signature.h"
#include "routine_case.h"

static void add_term(estimate *sum, double factor, estimate x)
{
    sum->value += factor * x.value;
    sum->magnitude += fabs(factor) * x.magnitude;
}

static estimate exactly(const routine_operand *x, int64_t row, int64_t column)
{
    const double value = operand_get(x, row, column);
    return (estimate){value, fabs(value)};
}

/* Returns false for the zeros of a triangle, which form no terms. */
static bool element_of_a(const routine_case *t, int64_t row, int64_t column, double *value)
{
    const bool is_symmetric = !takes(t->problem.routine, ARGUMENT_DIAG);
    if (operand_has(&t->a, row, column))
        *value = operand_get(&t->a, row, column);
    else
        *value = is_symmetric ? operand_get(&t->a, column, row) : 1;
    return is_symmetric || row == column || operand_has(&t->a, row, column);
}

static estimate rank_sum(const routine_case *t, int64_t i, int64_t j)
{
    estimate sum = {0};
    for (int64_t l = 0; l < t->problem.k; l++) {
        add_term(&sum, operand_get(&t->a, i, l), exactly(&t->b, j, l));
        if (t->problem.routine == ROUTINE_syr2k)
            add_term(&sum, operand_get(&t->a, j, l), exactly(&t->b, i, l));
    }
    return sum;
}

/* A solve sums over the other unknowns, which must be known by now. */
static estimate product_sum(const routine_case *t, int64_t i, int64_t j)
{
    const gemm_problem *p = &t->problem;
    const bool is_right = p->options & OPTION_RIGHT;
    estimate sum = {0};
    for (int64_t l = 0; l < p->k; l++) {
        const int64_t row = is_right ? i : l, column = is_right ? l : j;
        double a;
        if (!element_of_a(t, is_right ? l : i, is_right ? j : l, &a))
            continue;
        if (p->routine != ROUTINE_trsm)
            add_term(&sum, a, exactly(&t->b, row, column));
        else if (row != i || column != j)
            add_term(&sum, a, t->expected[row + column * p->m]);
    }
    return sum;
}

static estimate solved(const routine_case *t, int64_t i, int64_t j)
{
    const int64_t unknown = t->problem.options & OPTION_RIGHT ? j : i;
    estimate rest = {0};
    double diagonal;
    element_of_a(t, unknown, unknown, &diagonal);
    add_term(&rest, operand_get(&t->alpha, 0, 0), exactly(&t->c, i, j));
    add_term(&rest, -1, product_sum(t, i, j));
    return (estimate){rest.value / diagonal, rest.magnitude / fabs(diagonal)};
}

static estimate result_at(const routine_case *t, int64_t i, int64_t j)
{
    const gemm_problem *p = &t->problem;
    const bool updates_rank = p->options & OPTION_RANK_UPDATE;
    estimate result = {0};
    if (p->k == 0 && !updates_rank)
        return exactly(&t->c, i, j);
    if (p->alpha != SCALAR_ZERO && p->routine == ROUTINE_trsm)
        return solved(t, i, j);
    if (p->alpha != SCALAR_ZERO)
        add_term(&result, operand_get(&t->alpha, 0, 0),
                 updates_rank ? rank_sum(t, i, j) : product_sum(t, i, j));
    if (p->beta != SCALAR_ZERO)
        add_term(&result, operand_get(&t->beta, 0, 0), exactly(&t->c, i, j));
    return result;
}

void routine_reference(const routine_case *t)
{
    const gemm_problem *p = &t->problem;
    const bool ascends = operand_has(&t->a, 0, 1) == !!(p->options & OPTION_RIGHT);
    for (int64_t done = 0; done < p->m * p->n; done++) {
        const int64_t at = ascends ? done : p->m * p->n - 1 - done;
        if (operand_has(&t->c, at % p->m, at / p->m))
            t->expected[at] = result_at(t, at % p->m, at / p->m);
    }
}
