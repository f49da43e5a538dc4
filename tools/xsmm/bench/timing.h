/* Times a call on both sides, in turns, so that a change in the machine's speed affects both. */
#ifndef XSMM_TIMING_H
#define XSMM_TIMING_H

#include "fortran.h"

typedef enum { SIDE_BLAS, SIDE_OURS, SIDES } side;

typedef struct {
    fortran_routine *routines[SIDES];
    int64_t samples, batch;
    bool is_roundtrip;
} contest;

/* The median nanoseconds of one call. */
void time_call(const contest *c, const blas_call *call, double ns[SIDES]);

/* Of the core as it runs now, which is not the time-stamp counter's rate. */
double cycles_per_ns(void);

#endif
