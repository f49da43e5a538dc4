/* One row of a suite, and its operands. */
#ifndef BENCH_SHAPE_H
#define BENCH_SHAPE_H

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>

typedef union {
    float s[2];
    double d[2];
} scalar;

typedef struct {
    char name[64], type, trans[3];
    int m, n, k, lda, ldb, ldc;
    double alpha, beta, weight;
    scalar alpha_arg, beta_arg;
    void *code, *jitter; /* what the contender gave us to call */
} shape;

typedef struct {
    char *a, *b, *c;
} operands;

static inline bool is_single(char type)
{
    return type == 's' || type == 'c';
}

static inline bool is_complex(char type)
{
    return type == 'c' || type == 'z';
}

/* Returns the number of rows, and exits if the file cannot be read. */
int read_suite(const char *path, shape *shapes, int capacity);

size_t element_size(char type);
void fill_random(char type, void *x, size_t bytes);

/* Runs the product, and compares a sample of C, both corners included, with plain dot products. */
bool is_right(const shape *s, operands x, void (*multiply)(const shape *, operands));

#endif
