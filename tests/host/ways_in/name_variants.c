/* Serves as a program and as a plugin. */
#include "../support/check.h"
#include "../support/mock_blas.h"

#include <stdio.h>
#include <string.h>

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(text) QUOTE(text)

static void expect_arrival(const product *p, long count_before, long count)
{
    const char *entry = mock_calls()->latest_entry;
    char name[32];

    snprintf(name, sizeof name, "%s%s%cgemm%s%s", EXPAND_AND_QUOTE(BLAS_PREFIX),
             p->interface == FORTRAN ? "" : "cblas_", p->type, p->interface == FORTRAN ? "_" : "",
             EXPAND_AND_QUOTE(BLAS_SUFFIX));
    if (count != count_before + 1 || strcmp(entry, name) != 0)
        fail("the call did not reach %s once", name);
}

static void check_routes(char type, int interface)
{
    const mock_log *seen = mock_calls(), before = *seen;
    product small = shape((char[]){type, 'T', 'N'}, 5, 4, 3), large = cube(type, 65);

    small.interface = large.interface = interface;
    check(small);
    if (seen->small)
        fail("a small product reached the BLAS");
    check_once(large);
    expect_arrival(&large, before.large, seen->large);

    /* With 64-bit integers, the low half of this looks valid. */
    small.ld[C] -= sizeof(blas_int) == sizeof(long) ? 1L << 32 : 1;
    call(&small);
    expect_arrival(&small, before.invalid, seen->invalid);
}

void work(void)
{
    for (const char *type = "dszc"; *type; type++)
        for (int interface = FORTRAN; interface < INTERFACES; interface++)
            check_routes(*type, interface);
}

int main(void)
{
    work();
    return ok("done");
}
