#include "jit/elementwise/operations.h"

#include "jit/elementwise/functions.h"

static term square(formula *f, term x)
{
    return apply(f, IR_MUL, x, x);
}

static term root(formula *f, term x)
{
    return apply(f, IR_SQRT, x, 0);
}

static term successor(formula *f, term x)
{
    return with_number(f, 1, IR_ADD, x);
}

static term reciprocal(formula *f, term x)
{
    return with_number(f, 1, IR_DIV, x);
}

static term reciprocal_root(formula *f, term x)
{
    return reciprocal(f, root(f, x));
}

static term relu(formula *f, term x)
{
    return with_number(f, 0, IR_MAX, x);
}

/* x where that is positive. Elsewhere the factor times `below`, which is 0 where x is positive. */
static term leaking(formula *f, term x, term below)
{
    const term above = relu(f, x);
    return multiply_add(f, xs_formula_read(f, FACTOR), below, above);
}

static term leaky_relu(formula *f, term x)
{
    return leaking(f, x, with_number(f, 0, IR_MIN, x));
}

static term elu(formula *f, term x)
{
    return leaking(f, x, xs_expm1(f, with_number(f, 0, IR_MIN, x)));
}

static term product_plus_output(formula *f, term x)
{
    return multiply_add(f, x, xs_formula_read(f, INPUT1), xs_formula_read(f, OUTPUT));
}

static term product_plus_third(formula *f, term x)
{
    return multiply_add(f, x, xs_formula_read(f, INPUT1), xs_formula_read(f, INPUT2));
}

static term second_minus_product(formula *f, term x)
{
    return multiply_add(f, negated(f, x), xs_formula_read(f, INPUT2), xs_formula_read(f, INPUT1));
}

static const elementwise_operation OPERATIONS[] = {
    {"identity", 1, 1, COPIES_ELEMENTS},
    {"zero", 1, 2, ZEROES},
    {"square", 1, 3, MAPS, .function = square},
    {"sqrt", 1, 4, MAPS, .function = root},
    {"relu", 1, 5, MAPS, .function = relu},
    {"tanh", 1, 7, MAPS, .function = xs_tanh},
    {"sigmoid", 1, 9, MAPS, .function = xs_sigmoid},
    {"gelu", 1, 11, MAPS, .function = xs_gelu},
    {"negate", 1, 13, MAPS, .function = negated},
    {"inc", 1, 14, MAPS, .function = successor},
    {"reciprocal", 1, 15, MAPS, .function = reciprocal},
    {"reciprocal_sqrt", 1, 16, MAPS, .function = reciprocal_root},
    {"exp", 1, 17, MAPS, .function = xs_exp},
    {"leaky_relu", 1, 34, MAPS, .function = leaky_relu},
    {"elu", 1, 36, MAPS, .function = elu},
    {"transpose", 1, 29, TURNS},
    {"sum", 1, 18, REDUCES, IR_ADD, .parts = {ELEMENT}},
    {"sum_of_squares", 1, 19, REDUCES, IR_ADD, .parts = {SQUARE}},
    {"both_sums", 1, 20, REDUCES, IR_ADD, .parts = {ELEMENT, SQUARE}},
    {"greatest", 1, 21, REDUCES, IR_MAX, .parts = {ELEMENT}},
    {"least", 1, 69, REDUCES, IR_MIN, .parts = {ELEMENT}},
    {"greatest_magnitude", 1, 70, REDUCES, IR_MAX, .parts = {MAGNITUDE}},
    {"add", 2, 1, MAPS, IR_ADD},
    {"mul", 2, 2, MAPS, IR_MUL},
    {"sub", 2, 3, MAPS, IR_SUB},
    {"div", 2, 4, MAPS, IR_DIV},
    {"add_product", 2, 5, MAPS, .function = product_plus_output},
    {"max", 2, 9, MAPS, IR_MAX},
    {"min", 2, 10, MAPS, IR_MIN},
    {"muladd", 3, 1, MAPS, .function = product_plus_third},
    {"nmuladd", 3, 4, MAPS, .function = second_minus_product},
};

const elementwise_operation *xs_elementwise_operation(int inputs, int id)
{
    for (int i = 0; i < XS_COUNT(OPERATIONS); i++)
        if (OPERATIONS[i].inputs == inputs && OPERATIONS[i].id == id)
            return &OPERATIONS[i];
    return NULL;
}

void xs_formula_for(formula *f, const elementwise_problem *p, int result)
{
    const elementwise_operation *operation = p->operation;
    const reduced_part part = operation->parts[result];
    xs_formula_begin(f, p);
    const term x = operation->kind == ZEROES ? xs_formula_number(f, 0) : xs_formula_read(f, INPUT0);
    if (operation->function)
        operation->function(f, x);
    else if (part == SQUARE)
        multiply_add(f, x, x, xs_formula_read(f, OUTPUT));
    else if (operation->code)
        apply(f, operation->code, part == MAGNITUDE ? magnitude(f, x) : x,
              xs_formula_read(f, part ? OUTPUT : INPUT1));
    xs_formula_end(f);
}
