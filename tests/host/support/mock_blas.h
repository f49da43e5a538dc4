/* What a mock BLAS has seen. It only counts products of 2^31 multiplications and more. */
#ifndef MOCK_BLAS_H
#define MOCK_BLAS_H

#include <stddef.h>

typedef struct {
    long small, large, invalid, other; /* Other calls are those that are no GEMM. */
    const char *latest_entry;
    size_t string_lengths[2];
} mock_log;

/* Weak, since the same plugins also run over real libraries. */
__attribute__((weak)) const mock_log *mock_calls(void);

#endif
