/* What bench knows of a BLAS routine, and one call of it. */
#ifndef XSMM_ROUTINES_H
#define XSMM_ROUTINES_H

#include "matrix.h"

/* The vectors x and y stand in for B and C. */
typedef enum { OPERAND_A, OPERAND_B, OPERAND_C, OPERANDS } operand_id;

/* As the Fortran routines list them. */
typedef enum {
    ARG_END,
    ARG_TRANSA,
    ARG_TRANSB,
    ARG_SIDE,
    ARG_UPLO,
    ARG_DIAG,
    ARG_M,
    ARG_N,
    ARG_K,
    ARG_LDA,
    ARG_LDB,
    ARG_LDC,
    ARG_INCREMENT,
    ARG_ALPHA,
    ARG_BETA,
    ARG_A,
    ARG_B,
    ARG_C
} argument;

typedef enum {
    DIM_M,
    DIM_N,
    DIM_K,
    DIM_SIDE,   /* m if A is on the left, else n */
    DIM_OP_M,   /* m, or n if A is transposed */
    DIM_OP_N,   /* the other one */
    DIM_VECTOR, /* one contiguous column */
    DIMENSIONS
} dimension;

/* The shape of op(X). */
typedef struct {
    dimension rows, columns;
    argument transposition; /* the one that applies to it, if any */
    matrix_structure structure;
} operand_form;

/* A row-major matrix is the column-major one transposed. That always exchanges m with n, the sides
 * and the triangles; this is what else it takes. */
typedef enum { NOTHING_ELSE, SWAP_A_WITH_B, FLIP_TRANSPOSITION } row_major_rule;

/* A sum that should be 0, and the sum of its terms' magnitudes, which bounds its rounding error. */
typedef struct {
    number value;
    long double magnitude;
} residual;

typedef struct blas_call blas_call;

/* By how much one element of `result` misses the routine's definition. */
typedef residual equation(const blas_call *call, const matrix *result, int64_t row, int64_t column);

enum { MAX_ARGUMENTS = 13, ALL_SIZES = 3 };

typedef struct {
    const char *name, *precisions;
    argument arguments[MAX_ARGUMENTS + 1];
    operand_form operands[OPERANDS];
    row_major_rule row_major;
    int products; /* of op(A) with another matrix, for the flop count */
    equation *equation;
} blas_routine;

/* In the caller's order, before any translation. */
struct blas_call {
    const blas_routine *routine;
    scalar_type type;
    bool is_row_major, is_right, is_lower, has_unit_diagonal;
    transposition transa, transb;
    int64_t sizes[ALL_SIZES]; /* m, n, k */
    double alpha, beta;
    matrix operands[OPERANDS]; /* of no extent where the routine has none */
    int64_t offsets[OPERANDS]; /* in elements */
};

/* It ends with a routine without a name. */
extern const blas_routine ROUTINES[];

bool takes(const blas_routine *routine, argument wanted);

/* C, or B where the routine works in place. */
operand_id output_of(const blas_routine *routine);

double flops_of(const blas_call *call);

/* What one call must read and write. */
double traffic_bytes(const blas_call *call);

#endif
