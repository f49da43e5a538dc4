/* N, T and C work in either case; C is T for real types and conjugates for complex ones. */
#include "../support/check.h"

static void check_each_interface(product p)
{
    for (p.interface = FORTRAN; p.interface < INTERFACES; p.interface++)
        check(p);
}

int main(void)
{
    catch_crashes();
    for (const char *type = "dszc"; *type; type++)
        for (const char *transa = "NnTtCc"; *transa; transa++)
            for (const char *transb = "NnTtCc"; *transb; transb++) {
                const char kind[] = {*type, *transa, *transb};

                check_each_interface(shape(kind, 6, 6, 6));
                check_each_interface(shape(kind, 9, 4, 7));
            }
    return ok("36 letter pairs for each type and interface");
}
