/* Empty products accept NULL for the operands they do not use; k = 0 still scales C by beta. */
#include "../support/check.h"

static void check_empty(product p)
{
    double c[40];

    p.data[C] = p.m && p.n ? (char *)c : NULL;
    for (p.interface = FORTRAN; p.interface < INTERFACES; p.interface++)
        for (int beta = 0; beta <= 2; beta++) {
            p.beta[RE] = beta;
            fill(&p, C);
            call_and_verify(&p);
        }
}

int main(void)
{
    catch_crashes();
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int zeros = 1; zeros < 8; zeros++)
            check_empty(
                shape(KINDS[kind], zeros & 1 ? 0 : 5, zeros & 2 ? 0 : 4, zeros & 4 ? 0 : 3));
    return ok("no unused operand was touched");
}
