#include "routine_call.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define EACH_ROUTINE(X)      \
    X(gemv, "tmn<AaBx>Cy")   \
    X(symv, "un<AaBx>Cy")    \
    X(symm, "sumn<AaBb>Cc")  \
    X(syrk, "utnk<Aa>Cc")    \
    X(syr2k, "utnk<AaBb>Cc") \
    X(trmm, "sutdmn<AaCc")   \
    X(trsm, "sutdmn<AaCc")

#define FORTRAN_NAMES(name) BLAS(s##name##_), BLAS(d##name##_)
#define CBLAS_NAMES(name) BLAS(cblas_s##name), BLAS(cblas_d##name)
#define DECLARE(name, arguments) any_routine FORTRAN_NAMES(name), CBLAS_NAMES(name);
#define ROW(name, arguments) {#name, arguments, {{FORTRAN_NAMES(name)}, {CBLAS_NAMES(name)}}},

EACH_ROUTINE(DECLARE)
const routine_row ROUTINE_TABLE[ROUTINES] = {EACH_ROUTINE(ROW)};

bool takes_argument(const routine_call *c, char argument)
{
    return strchr(ROUTINE_TABLE[c->routine].arguments, argument);
}

typedef struct {
    long rows, columns;
} dimensions;

static bool is_vector(const routine_call *c, int operand)
{
    return operand != A && takes_argument(c, 'x');
}

static dimensions dimensions_of(const routine_call *c, int operand)
{
    const bool is_transposed = c->options & TRANSPOSED;
    const long m = takes_argument(c, 'm') ? c->m : c->n, order = c->options & RIGHT ? c->n : m;

    if (is_vector(c, operand))
        return (dimensions){(operand == B) == is_transposed ? m : c->n, 1};
    if (takes_argument(c, 'k') && operand != C)
        return is_transposed ? (dimensions){c->k, c->n} : (dimensions){c->n, c->k};
    return operand == A && c->routine != GEMV ? (dimensions){order, order} : (dimensions){m, c->n};
}

long least_stride(const routine_call *c, int operand)
{
    const dimensions size = dimensions_of(c, operand);
    const long least = c->interface == CBLAS_ROWS ? size.columns : size.rows;

    return is_vector(c, operand) ? 0 : least + !least;
}

long element_count(const routine_call *c, int operand)
{
    const dimensions size = dimensions_of(c, operand);
    const bool by_rows = is_vector(c, operand) || c->interface == CBLAS_ROWS;

    return labs(c->strides[operand]) * (by_rows ? size.rows : size.columns);
}

void set_element(const routine_call *c, void *data, long index, double value)
{
    if (c->is_double)
        ((double *)data)[index] = value;
    else
        ((float *)data)[index] = (float)value;
}

double get_element(const routine_call *c, const void *data, long index)
{
    return c->is_double ? ((const double *)data)[index] : ((const float *)data)[index];
}

/* The sizes pick the letter's case, and the second way to say "transposed". */
static void add_option(argument_list *list, const routine_call *c, char argument, bool spoils)
{
    static const char ARGUMENTS[] = "sutd";
    static const struct {
        const char *letters;
        int first_constant;
    } OPTIONS[] = {{"LR", 141}, {"UL", 121}, {"NTC", NO_TRANS}, {"NU", 131}};
    const long index = strchr(ARGUMENTS, argument) - ARGUMENTS;
    const int choice = (c->options >> index & 1) << (argument == 't' && c->n % 3 == 0);
    const int letter = spoils ? 'X' : OPTIONS[index].letters[choice];

    if (list->by_value)
        add_constant(list, OPTIONS[index].first_constant + (spoils ? -1 : choice));
    else
        add_letter(list, (char)(c->m % 2 ? tolower(letter) : letter));
}

static void add_stride(argument_list *list, const routine_call *c, int operand, bool spoils)
{
    const long least = least_stride(c, operand);

    add_integer(list, spoils ? least - (least > 0) : c->strides[operand]);
}

static void add_argument(argument_list *list, const routine_call *c, char argument, bool spoils,
                         const double scalars[2])
{
    const long size = argument == 'm' ? c->m : argument == 'n' ? c->n : c->k;

    if (strchr("sutd", argument))
        add_option(list, c, argument, spoils);
    else if (strchr("mnk", argument))
        add_integer(list, spoils ? spoiled_integer(size) : size);
    else if (strchr("<>", argument))
        add_real(list, &scalars[argument == '>'], sizeof *scalars);
    else if (strchr("ABC", argument))
        add_pointer(list, c->data[argument - 'A']);
    else
        add_stride(list, c, argument >= 'x' ? B + argument - 'x' : argument - 'a', spoils);
}

void call_routine(const routine_call *c)
{
    const routine_row *row = &ROUTINE_TABLE[c->routine];
    argument_list list = {.by_value = c->interface != FORTRAN};
    double scalars[2] = {0};

    set_element(c, &scalars[0], 0, c->alpha);
    set_element(c, &scalars[1], 0, c->beta);
    if (list.by_value)
        add_constant(&list, c->spoiled == 1              ? 0
                            : c->interface == CBLAS_ROWS ? ROW_MAJOR
                                                         : COLUMN_MAJOR);
    for (int i = 0; row->arguments[i]; i++)
        add_argument(&list, c, row->arguments[i], c->spoiled == i + 1 + list.by_value, scalars);
    call_with(row->entries[list.by_value][c->is_double], &list);
}
