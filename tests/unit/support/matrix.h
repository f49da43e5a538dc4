/* A column-major matrix between two guard pages, with poison between its columns. */
#ifndef TEST_MATRIX_H
#define TEST_MATRIX_H

#include "jit/problem.h"

typedef enum { ENDS_AT_GUARD, STARTS_AT_GUARD, AT_ODD_ADDRESS, PLACEMENTS } placement;

/* An element of any type. Doubles hold floats exactly. */
typedef struct {
    double re, im;
} number;

typedef struct {
    scalar_type type;
    int64_t rows, columns, ld;
    uint8_t *data, *mapping;
    size_t mapping_bytes;
} matrix;

/* Pages are touched only around columns, so the leading dimension may be huge. */
matrix matrix_new(scalar_type type, int64_t rows, int64_t columns, int64_t ld, placement where);
void matrix_free(const matrix *x);

/* Takes mprotect's flags. */
void matrix_protect(const matrix *x, int protection);

number matrix_get(const matrix *x, int64_t row, int64_t column);
void matrix_set(const matrix *x, int64_t row, int64_t column, number value);

/* These two take matrices of the same shape and placement. */
void matrix_copy(const matrix *to, const matrix *from);
bool matrix_same_padding(const matrix *x, const matrix *y);

#endif
