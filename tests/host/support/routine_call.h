/* Describes one call of a real routine around GEMM, and makes it. */
#ifndef ROUTINE_CALL_H
#define ROUTINE_CALL_H

#include "arguments.h"
#include "product.h"

enum { GEMV, SYMV, SYMM, SYRK, SYR2K, TRMM, TRSM, ROUTINES };
enum { RIGHT = 1, LOWER = 2, TRANSPOSED = 4, UNIT = 8, OPTION_SETS = 16 };

typedef struct {
    const char *name;
    /* In Fortran's order: side, uplo, trans, diag, m, n, k, the scalars < and >, the operands A, B
       and C, their leading dimensions a, b and c, and the increments x and y. */
    const char *arguments;
    any_routine *entries[2][2]; /* Fortran and CBLAS, single and double */
} routine_row;

extern const routine_row ROUTINE_TABLE[ROUTINES];

/* All is as the caller sees it, in either order. */
typedef struct {
    int routine, interface, options;
    bool is_double;
    long m, n, k, strides[OPERANDS];
    double alpha, beta;
    void *data[OPERANDS];
    int spoiled; /* the position of an invalid argument as the interface counts, or 0 */
} routine_call;

bool takes_argument(const routine_call *c, char argument);

/* Of a leading dimension, or 0 for an increment. */
long least_stride(const routine_call *c, int operand);
long element_count(const routine_call *c, int operand);

void set_element(const routine_call *c, void *data, long index, double value);
double get_element(const routine_call *c, const void *data, long index);

void call_routine(const routine_call *c);

#endif
