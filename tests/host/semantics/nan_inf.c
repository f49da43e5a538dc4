/* A NaN or Inf reaches exactly the elements that depend on it, even across a zero factor. */
#include "../support/check.h"

#include <math.h>

/* Puts the value in the operand's first element or its last. */
static void plant(const product *p, int operand, bool last, double value)
{
    fill_all(p);
    set(p, operand, last ? rows(p, operand) - 1 : 0, last ? columns(p, operand) - 1 : 0, value);
}

static void check_propagation(const product *p, bool last, double value)
{
    const long planted = last ? p->m * p->n - 1 : 0;

    for (int operand = A; operand <= B; operand++) {
        plant(p, operand, last, value);
        call_and_verify(p);
    }
    plant(p, C, last, value);
    call(p);
    for (long i = 0; i < p->m * p->n; i++)
        if (!isfinite(get(p, C, i, 0, RE)) != (i == planted))
            fail("%g in C vanished or spread", value);
}

int main(void)
{
    static const double SPECIAL[] = {NAN, INFINITY, -INFINITY};

    catch_crashes();
    for (int m = 1; m <= 19; m++)
        for (int kind = 0; kind < REAL_KINDS; kind++) {
            product p = shape(KINDS[kind], m, 1 + m * 3 % 11, 1 + m * 5 % 13);

            allocate(&p);
            for (int i = 0; i < COUNT(SPECIAL); i++) {
                check_propagation(&p, false, SPECIAL[i]);
                check_propagation(&p, true, SPECIAL[i]);
            }
            release(&p);
        }
    return ok("special values propagate as in the reference BLAS");
}
