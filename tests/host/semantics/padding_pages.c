/* The rows between the end of a column and the leading dimension are never accessed, not even to
   write back what was there: here they are inaccessible pages. */
#include "../support/check.h"
#include "../support/pages.h"

static void check_between_pages(product p, bool at_page_end)
{
    p.ld[A] = p.ld[B] = p.ld[C] = (long)(2 * PAGE / element_size(&p));
    allocate_sparse(&p, at_page_end);
    for (int beta = 0; beta <= 2; beta++) {
        p.beta[RE] = beta;
        check_in_place(&p);
    }
}

static void sweep(int kind)
{
    for (int m = 1; m <= 35; m++) {
        const product p = shape(KINDS[kind], m, 2 + m % 9, 2 + m * 3 % 17);

        check_between_pages(p, false);
        check_between_pages(p, true);
    }
}

int main(void)
{
    catch_crashes();
    /* The mappings of all kinds together would exceed the kernel's limit for one process. */
    for (int kind = 0; kind < ALL_KINDS; kind++)
        in_child(sweep, kind);
    return ok("padding was neither read nor written");
}
