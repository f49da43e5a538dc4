/* Unused vector lanes raise nothing: positive operands with one Inf, or near overflow, set no flag,
   as NumPy and trapping programs expect. A real overflow still sets its flag. */
#include "../support/check.h"

#include <fenv.h>
#include <math.h>

static int flags_raised(const product *p)
{
    set_all(p, C, 1);
    feclearexcept(FE_ALL_EXCEPT);
    call(p);
    return fetestexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO);
}

static void check_flags(product p)
{
    const double huge = is_single(&p) ? 0x1p110 : 0x1p1000;

    allocate(&p);
    for (int operand = A; operand <= B; operand++) {
        set_all(&p, A, 2);
        set_all(&p, B, 2);
        set(&p, operand, rows(&p, operand) - 1, columns(&p, operand) - 1, INFINITY);
        if (flags_raised(&p))
            fail("an Inf in %c raised a flag although it meets no zero", "AB"[operand]);
        set_all(&p, operand, huge);
        if (flags_raised(&p))
            fail("a finite product raised a flag");
    }
    set_all(&p, A, huge);
    if (flags_raised(&p) != FE_OVERFLOW)
        fail("an overflow did not raise just its own flag");
    release(&p);
}

int main(void)
{
    catch_crashes();
    for (int m = 1; m <= 19; m++)
        for (int kind = 0; kind < REAL_KINDS; kind++) {
            product p = shape(KINDS[kind], m, 1 + m % 5, 1 + m % 7);

            check_flags(p);
            p.beta[RE] = 0;
            check_flags(p);
        }
    return ok("only real exceptions raise flags");
}
