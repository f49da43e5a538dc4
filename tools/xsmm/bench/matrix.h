/* An operand of any type, order and structure, seen as the matrix that a routine computes with. */
#ifndef XSMM_MATRIX_H
#define XSMM_MATRIX_H

#include <complex.h>

#include "jit/problem.h"

/* Wide enough that its rounding errors vanish beside those of any BLAS type. */
typedef long double complex number;

typedef enum { GENERAL, SYMMETRIC, TRIANGULAR } matrix_structure;

/* The fields describe op(X), so a transposition is already in them. */
typedef struct {
    char *data;
    scalar_type type;
    int64_t rows, columns, ld;
    bool by_rows; /* its rows are contiguous, not its columns */
    matrix_structure structure;
    bool is_lower, has_unit_diagonal, is_conjugated;
} matrix;

matrix transposed(matrix x);

/* The elements that it takes in memory, with its padding. */
int64_t extent_of(const matrix *x);

/* The elements that a routine reads or writes. */
double stored_elements(const matrix *x);

bool is_stored(const matrix *x, int64_t row, int64_t column);

char *address_of(const matrix *x, int64_t row, int64_t column);

/* Follows the structure, so it gives elements that are not stored too. */
number element_of(const matrix *x, int64_t row, int64_t column);

void store_number(scalar_type type, void *at, number value);

/* Fills the whole extent with reals of a magnitude from 1/2 to 1: no BLAS can skip a term, and no
 * term is too small to be missed. */
void fill_randomly(const matrix *x, uint64_t seed);

/* Gives a triangle this diagonal, and the other elements of a row about this weight in all. */
void make_dominant(const matrix *x, number diagonal, double weight);

#endif
