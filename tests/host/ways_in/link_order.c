/* The only BLAS symbol of this program is dgemm_. */
#include "../support/harness.h"
#include "../support/ones.h"

int main(void)
{
    check_ones(dgemm_);
    return ok("done");
}
