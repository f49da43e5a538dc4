/* The element-wise operations, as data. */
#ifndef XS_ELEMENTWISE_OPERATIONS_H
#define XS_ELEMENTWISE_OPERATIONS_H

#include "jit/elementwise/formula.h"

typedef enum { MAPS, ZEROES, COPIES_ELEMENTS, TURNS, REDUCES } operation_kind;

/* What a reduction takes of each element. */
typedef enum { NOTHING, ELEMENT, SQUARE, MAGNITUDE } reduced_part;

enum { MOST_RESULTS = 2 };

struct elementwise_operation {
    const char *name;
    int inputs, id; /* LIBXSMM's number for it, among those with so many inputs */
    operation_kind kind;
    ir_code code; /* combines two inputs, or a part with a reduction's result */
    term (*function)(formula *f, term x); /* of the first input, where there is no code */
    reduced_part parts[MOST_RESULTS];
};

/* NULL if there is none. */
const elementwise_operation *xs_elementwise_operation(int inputs, int id);

/* An element of the output. For a reduction, it is result number `result`, one element further. */
void xs_formula_for(formula *f, const elementwise_problem *p, int result);

static inline int result_count(const elementwise_operation *operation)
{
    return operation->parts[1] ? 2 : 1;
}

/* Only such a transposition can be its own output. */
static inline bool turns_square(const elementwise_problem *p)
{
    return p->operation->kind == TURNS && p->m == p->n &&
           p->operands[INPUT0].column_step == p->operands[OUTPUT].row_step;
}

/* A reduction's result over no elements. */
static inline double empty_result(const elementwise_operation *operation)
{
    if (operation->code == IR_ADD || operation->parts[0] == MAGNITUDE)
        return 0;
    return operation->code == IR_MIN ? __builtin_inf() : -__builtin_inf();
}

#endif
