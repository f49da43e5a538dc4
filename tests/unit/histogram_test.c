#include <criterion/criterion.h>

#include "support/calls.h"

static void add(histogram *h, int number, int times)
{
    static const double ONE = 1;
    for (int i = 0; i < times; i++)
        xs_histogram_add(h, &(gemm_call){numbered_problem(number), {.alpha = &ONE, .beta = &ONE}});
}

/* Problems numbered below 8 differ only in m. */
static int64_t take_expecting(histogram *h, int number)
{
    const shape_record top = xs_histogram_take_top(h);
    cr_expect_eq(top.problem.m, numbered_problem(number).m, "shape %d is not on top", number);
    return top.calls;
}

Test(histogram, merged_counts_come_out_exact_and_most_frequent_first)
{
    histogram *into = xs_histogram_new(), *from = xs_histogram_new();
    add(into, 1, 5);
    add(into, 2, 4);
    add(from, 2, 3);
    add(from, 3, 1);
    xs_histogram_merge(into, from);
    cr_expect_eq(take_expecting(into, 2), 7);
    cr_expect_eq(take_expecting(into, 1), 5);
    cr_expect_eq(take_expecting(into, 3), 1);
    cr_expect_eq(xs_histogram_take_top(into).calls, 0);
}

Test(histogram, frequent_shapes_come_through_a_flood)
{
    enum { CALLS = 1000, FLOOD = 10 * HISTOGRAM_SHAPES };
    histogram *h = xs_histogram_new();
    add(h, 1, 2 * CALLS);
    for (int i = 0; i < FLOOD; i++)
        add(h, 8 + i, 1);
    add(h, 2, CALLS);
    cr_expect_gt(take_expecting(h, 1), 2 * CALLS * 9 / 10);
    cr_expect_gt(take_expecting(h, 2), CALLS * 9 / 10);
}
