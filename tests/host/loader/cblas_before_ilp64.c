/* Passes 32-bit strides with junk in the upper halves of their stack slots, as the ABI allows. */
#define BLAS_INT long

#include "../support/blas.h"
#include "../support/check.h"

int main(void)
{
    const long junk = 0x7fffL << 32;
    product p = cube('d', 4);

    catch_crashes();
    allocate(&p);
    cblas_dgemm(COLUMN_MAJOR, NO_TRANS, NO_TRANS, p.m, p.n, p.k, 1, p.data[A], junk | p.ld[A],
                p.data[B], junk | p.ld[B], 1, p.data[C], junk | p.ld[C]);
    verify(&p);
    return ok("done");
}
