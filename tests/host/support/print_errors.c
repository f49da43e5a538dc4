/* Error handlers that print what they hear, so that two runs can be compared. */
#include "print_errors.h"

#include "blas.h"

#include <stdio.h>

long errors_heard;

void cblas_xerbla(int position, const char *name, const char *format, ...)
{
    (void)format;
    errors_heard++;
    printf("cblas_xerbla %s %d\n", name, position);
}

void xerbla_(const char *name, const int *position, size_t name_length)
{
    (void)name_length; /* The reference CBLAS does not always pass it. */
    errors_heard++;
    printf("xerbla_ %.5s %d\n", name, *position);
}
