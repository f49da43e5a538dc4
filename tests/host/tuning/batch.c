/* Makes one batch call: COUNT products of SIZE cubed, after it has left its starting directory. */
#include "../support/check.h"

#include <stdlib.h>
#include <unistd.h>

void dgemm_batch_(const char *, const char *, const int *, const int *, const int *, const double *,
                  const double **, const int *, const double **, const int *, const double *,
                  double **, const int *, const int *, const int *);

enum { MOST_PRODUCTS = 200, MOST_ELEMENTS = 32 * 32 };

int main(int argc, char **argv)
{
    static double factor[MOST_ELEMENTS] = {3}, results[MOST_PRODUCTS][MOST_ELEMENTS];
    if (argc != 3 || chdir("/") != 0)
        fail("usage: batch COUNT SIZE");
    const int count = (int)strtol(argv[1], NULL, 10), n = (int)strtol(argv[2], NULL, 10);
    const double *factors[MOST_PRODUCTS], alpha = 1, beta = 0;
    double *c[MOST_PRODUCTS];
    for (int i = 0; i < count; i++) {
        factors[i] = factor;
        c[i] = results[i];
    }
    dgemm_batch_("N", "N", &n, &n, &n, &alpha, factors, &n, factors, &n, &beta, c, &n, &(int){1},
                 &count);
    for (int i = 0; i < count; i++)
        if (results[i][0] != 9)
            fail("product %d is wrong", i);
    return ok("done");
}
