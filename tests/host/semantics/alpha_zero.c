/* alpha = 0 reads neither A nor B, and with beta = 1 does not touch C either. */
#include "../support/check.h"
#include "../support/pages.h"

static char *nowhere;

static void check_without_factors(product p, double zero)
{
    p.alpha[RE] = zero;
    p.data[A] = p.data[B] = nowhere;
    fill(&p, C);
    call_and_verify(&p);
    if (p.beta[RE] == 1) {
        p.data[C] = nowhere;
        call(&p);
    }
}

int main(void)
{
    catch_crashes();
    nowhere = reserve(1 << 20);
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int interface = FORTRAN; interface < INTERFACES; interface++)
            for (int beta = 0; beta <= 2; beta++) {
                product p = shape(KINDS[kind], 9, 5, 7);

                p.interface = interface;
                p.beta[RE] = beta;
                allocate(&p);
                check_in_place(&p); /* The shape is known before alpha becomes 0. */
                check_without_factors(p, 0.0);
                check_without_factors(p, -0.0);
                release(&p);
            }
    return ok("A and B were not read");
}
