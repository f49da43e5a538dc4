#include "matrix.h"

matrix transposed(matrix x)
{
    const int64_t rows = x.rows;
    x.rows = x.columns;
    x.columns = rows;
    x.by_rows = !x.by_rows;
    x.is_lower = !x.is_lower;
    return x;
}

int64_t extent_of(const matrix *x)
{
    return x->ld * (x->by_rows ? x->rows : x->columns);
}

double stored_elements(const matrix *x)
{
    return (double)x->rows * (x->structure == GENERAL ? x->columns : (x->columns + 1.0) / 2);
}

bool is_stored(const matrix *x, int64_t row, int64_t column)
{
    return x->structure == GENERAL || (x->is_lower ? row >= column : row <= column);
}

char *address_of(const matrix *x, int64_t row, int64_t column)
{
    const int64_t index = x->by_rows ? row * x->ld + column : column * x->ld + row;
    return x->data + index * element_bytes(x->type);
}

static double load_real(scalar_type type, const void *reals, int64_t index)
{
    return real_bytes(type) == 4 ? ((const float *)reals)[index] : ((const double *)reals)[index];
}

static void store_real(scalar_type type, void *reals, int64_t index, double value)
{
    if (real_bytes(type) == 4)
        ((float *)reals)[index] = (float)value;
    else
        ((double *)reals)[index] = value;
}

static number load_number(scalar_type type, const void *at)
{
    return load_real(type, at, 0) + I * (is_complex(type) ? load_real(type, at, 1) : 0);
}

void store_number(scalar_type type, void *at, number value)
{
    store_real(type, at, 0, (double)creall(value));
    if (is_complex(type))
        store_real(type, at, 1, (double)cimagl(value));
}

number element_of(const matrix *x, int64_t row, int64_t column)
{
    const bool stored = is_stored(x, row, column);
    if (x->structure == TRIANGULAR && (!stored || (row == column && x->has_unit_diagonal)))
        return row == column;
    const number value =
        load_number(x->type, stored ? address_of(x, row, column) : address_of(x, column, row));
    return x->is_conjugated ? conjl(value) : value;
}

void fill_randomly(const matrix *x, uint64_t seed)
{
    const int64_t reals = extent_of(x) * reals_per_element(x->type);
    uint64_t state = (seed + 1) * 0x9e3779b97f4a7c15;
    for (int64_t i = 0; i < reals; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const double centred = (double)(int64_t)state * 0x1p-64;
        store_real(x->type, x->data, i, centred + __builtin_copysign(0.5, centred));
    }
}

void make_dominant(const matrix *x, number diagonal, double weight)
{
    for (int64_t row = 0; row < x->rows; row++)
        for (int64_t column = 0; column < x->columns; column++) {
            char *at = address_of(x, row, column);
            const number scaled = load_number(x->type, at) * (weight / (double)x->rows);
            store_number(x->type, at, row == column ? diagonal : scaled);
        }
}
