/* Passes groups of products to ?gemm_batch, or one group to ?gemm_batch_strided. */
#ifndef BATCH_CALL_H
#define BATCH_CALL_H

#include "arguments.h"
#include "product.h"

enum { MOST_GROUPS = 4, MOST_MEMBERS = 6 };

/* In column-major terms, as a product is. */
typedef struct {
    product first;
    long count, strides[OPERANDS]; /* The strides count elements. */
} group;

typedef struct {
    char type;
    int interface;
    bool is_strided, lacks_underscore;
    int group_count;
    group groups[MOST_GROUPS];
    int spoiled; /* an argument, as the interface counts, that is invalid for the last group */
} batch;

product member_of(const group *g, long index);

/* In Fortran's order: the transposes t and u, m, n, k, the scalars < and >, the operands A, B and
   C, their leading dimensions a, b and c and strides x, y and z, and the counts g of groups and p
   of products. */
const char *batch_arguments(const batch *b);

/* Returns what it passed. */
argument_list call_batch(const batch *b);

#endif
