/* beta = 0, of either sign, overwrites a C full of NaN or Inf, also when alpha or k is 0. */
#include "../support/check.h"

#include <math.h>

static void check_overwrites(product p)
{
    allocate(&p);
    for (int round = 0; round < 4; round++) {
        p.beta[RE] = round & 2 ? -0.0 : 0.0;
        set_all(&p, C, round & 1 ? INFINITY : NAN);
        call_and_verify(&p);
    }
    release(&p);
}

int main(void)
{
    static const struct {
        double alpha;
        bool has_terms;
    } CASES[] = {{1, true}, {-2, true}, {0, true}, {1, false}};

    catch_crashes();
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int m = 1; m <= 33; m++)
            for (int i = 0; i < COUNT(CASES); i++) {
                product p = shape(KINDS[kind], m, 1 + m % 7, CASES[i].has_terms ? 1 + m % 5 : 0);

                p.interface = m % INTERFACES;
                p.alpha[RE] = CASES[i].alpha;
                check_overwrites(p);
            }
    return ok("the old contents of C never showed");
}
