/* Describes one GEMM call, and reads and writes its operands. */
#ifndef PRODUCT_H
#define PRODUCT_H

#include <stdbool.h>
#include <stddef.h>

enum { A, B, C, OPERANDS };
enum { FORTRAN, CBLAS_COLUMNS, CBLAS_ROWS, INTERFACES };
enum { RE, IM };

/* The largest m * n * k that the library takes by default. */
enum { THRESHOLD = 64 * 64 * 64 };

/* Always in column-major terms: CBLAS_ROWS passes the same memory as the transposed product. */
typedef struct {
    char type, transa, transb; /* The type is one of "sdcz". */
    int interface;
    long m, n, k, ld[OPERANDS];
    double alpha[2], beta[2];
    char *data[OPERANDS];
} product;

/* A kind is a type and two transposes, as in "dNT". The real kinds come first. */
enum { REAL_KINDS = 8, ALL_KINDS = 16 };
extern const char *const KINDS[ALL_KINDS];

/* These have no operands yet, no padding, and alpha = beta = 1. */
product shape(const char *kind, long m, long n, long k);
product cube(char type, long order);
product tiny_shape(long index); /* Real, within 12 x 12 x 12, and distinct below 27648. */

bool is_complex(const product *p);
bool is_single(const product *p);
size_t element_size(const product *p);
long rows(const product *p, int operand);
long columns(const product *p, int operand);
size_t extent(const product *p, int operand); /* In bytes, from the first element to the last. */

char *address(const product *p, int operand, long row, long column);
double load(const product *p, const void *element, int part);
void store(const product *p, void *element, int part, double value);
double get(const product *p, int operand, long row, long column, int part);
void set(const product *p, int operand, long row, long column, double value); /* Both parts. */
void set_all(const product *p, int operand, double value);

/* An element of A or B after transposition and conjugation. */
double get_transformed(const product *p, int operand, long row, long column, int part);

/* Replaces value, an element of C, with what the product makes of it. */
void compute_element(const product *p, long row, long column, double value[2]);

#endif
