/* Leading dimensions so large that byte offsets pass 2^31 and 2^32, in a sparse mapping. */
#include "../support/check.h"
#include "../support/pages.h"

#include <limits.h>

static void sweep(int kind)
{
    static const struct {
        long stride, order;
    } CASES[] = {{(1L << 25) + 3, 19}, {(1L << 27) + 1, 10}, {1L << 28, 3},
                 {(1L << 29) + 16, 3}, {(1L << 30) + 16, 3}, {INT_MAX, 3}};

    for (int i = 0; i < COUNT(CASES); i++)
        for (int operand = A; operand <= C; operand++) {
            product p = shape(KINDS[kind], CASES[i].order, CASES[i].order, CASES[i].order);

            p.ld[operand] = CASES[i].stride;
            allocate_sparse(&p, false);
            check_in_place(&p);
        }
}

int main(void)
{
    catch_crashes();
    for (int kind = 0; kind < ALL_KINDS; kind++)
        in_child(sweep, kind);
    return ok("leading dimensions up to INT_MAX");
}
