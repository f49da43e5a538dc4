/* A BLAS whose dgemm crashes, loudly. */
#include <stdio.h>
#include <stdlib.h>

void dgemm_(void)
{
    fputs("last words\n", stderr);
    abort();
}
