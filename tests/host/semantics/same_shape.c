/* Calls that differ only in a scalar, or in a size by 256 or 65536, do not share a result. */
#include "../support/check.h"

static void vary_scalars(product p)
{
    static const double SCALARS[] = {1, 0, -1, 2, 0.5, -3};

    for (int imaginary = 0; imaginary < (is_complex(&p) ? 4 : 1); imaginary++)
        for (int i = 0; i < COUNT(SCALARS) * COUNT(SCALARS); i++) {
            p.alpha[RE] = SCALARS[i % COUNT(SCALARS)];
            p.beta[RE] = SCALARS[i / COUNT(SCALARS)];
            p.alpha[IM] = imaginary & 1;
            p.beta[IM] = imaginary & 2;
            check(p);
        }
}

static void vary_sizes(char type, long step)
{
    const char kind[] = {type, 'N', 'T'};

    for (int i = 0; i < 3; i++) {
        product p = cube(type, 2);
        long sizes[] = {1, 1, 1};

        check(p);
        p.ld[i] += step;
        check(p);
        check(shape(kind, 1, 1, 1));
        sizes[i] += step;
        check(shape(kind, sizes[0], sizes[1], sizes[2]));
    }
}

int main(void)
{
    catch_crashes();
    for (const char *type = "dszc"; *type; type++) {
        product p = shape((char[]){*type, 'N', 'N'}, 7, 6, 5);

        for (p.interface = FORTRAN; p.interface < INTERFACES; p.interface++)
            vary_scalars(p);
        vary_sizes(*type, 256);
        vary_sizes(*type, 65536);
    }
    return ok("no stale kernel or scalar was used");
}
