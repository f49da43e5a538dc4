/* Calls by shape, for the report. When it is crowded, rare shapes give way to frequent ones. */
#ifndef XS_HISTOGRAM_H
#define XS_HISTOGRAM_H

#include <stdatomic.h>

#include "policy/call.h"

typedef struct {
    gemm_problem problem;
    char alpha[16], beta[16]; /* those of the first call, like the site */
    const void *site;
    int64_t calls;
} shape_record;

enum { HISTOGRAM_SHAPES = 4096 };

/* One thread adds to it, and another may read it at exit. Neither waits long for the other. */
typedef struct {
    atomic_flag busy;
    shape_record shapes[HISTOGRAM_SHAPES];
} histogram;

/* NULL if there is no memory. It is never freed. */
histogram *xs_histogram_new(void);

void xs_histogram_add(histogram *h, const gemm_call *call);
void xs_histogram_merge(histogram *into, histogram *from);

/* Removes the most frequent shape and returns it, with 0 calls if none is left. */
shape_record xs_histogram_take_top(histogram *h);

#endif
