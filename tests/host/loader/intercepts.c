/* Serves as a program and as a plugin. */
#include "../support/check.h"
#include "../support/mock_blas.h"

void work(void)
{
    for (int kind = 0; kind < ALL_KINDS; kind++) {
        product p = shape(KINDS[kind], 8, 9, 10);

        for (p.interface = FORTRAN; p.interface < INTERFACES; p.interface++) {
            for (int round = 0; round < 50; round++)
                check(p);
            if (mock_calls()->small)
                fail("a small product reached the BLAS");
        }
    }
}

int main(void)
{
    work();
    return ok("done");
}
