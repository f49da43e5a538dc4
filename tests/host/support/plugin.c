/* A library that uses BLAS. The loader binds mock_calls to the BLAS that it would bind dgemm_ to,
   so the count tells whether large products reached the right library. */
#include "check.h"
#include "mock_blas.h"

static long large_calls(void)
{
    return mock_calls ? mock_calls()->large : 0;
}

void work(void)
{
    const long before = large_calls();

    check_tiny_shapes(0, 32);
    check_large();
    for (int interface = FORTRAN; interface < INTERFACES; interface++) {
        product small = shape("sNT", 7, 5, 3);
        product large = shape(interface == FORTRAN ? "sTN" : "dTN", 65, 66, 64);

        small.interface = large.interface = interface;
        check(small);
        check_once(large);
    }
    if (mock_calls && large_calls() - before != 4)
        fail("%ld of 4 large products reached the caller's own BLAS", large_calls() - before);
}
