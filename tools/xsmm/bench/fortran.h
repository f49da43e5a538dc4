/* Calls through the Fortran interface, whatever the order. Every BLAS has it, whereas a CBLAS may
 * be missing, or may call the Fortran names and so lead the "real" call back into the library. */
#ifndef XSMM_FORTRAN_H
#define XSMM_FORTRAN_H

#include "routines.h"

/* Every argument is an address, and the caller removes what it has passed, so this type serves all
 * routines. The last two are the hidden lengths of letters; so are the unused ones before them. */
typedef void fortran_routine(void *, void *, void *, void *, void *, void *, void *, void *, void *,
                             void *, void *, void *, void *, size_t, size_t);

/* It points into itself, so it must not be copied. */
typedef struct {
    /* The low bytes come first, so these are letters and integers of either width. */
    int64_t integers[ARG_ALPHA];
    double scalars[2][2];
    void *list[MAX_ARGUMENTS + 1]; /* the last takes the place of a missing operand */
    int places[OPERANDS];
} fortran_arguments;

void translate(const blas_call *call, fortran_arguments *f);

/* What the library makes of a call. The leading dimensions are right only for gemm. */
gemm_problem gemm_problem_of(const blas_call *call);

static inline void set_operands(fortran_arguments *f, char *const operands[OPERANDS])
{
    for (operand_id id = 0; id < OPERANDS; id++)
        f->list[f->places[id]] = operands[id];
}

static inline void call_fortran(fortran_routine *routine, const fortran_arguments *f)
{
    void *const *a = f->list;
    routine(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], 1, 1);
}

#endif
