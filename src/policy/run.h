/* The last step of a call that is ours. */
#ifndef XS_RUN_H
#define XS_RUN_H

#include "policy/registry.h"
#include "policy/tally.h"

XS_INLINE const registry_entry *entry_for(const gemm_problem *p)
{
    return fits_key(p) ? registry_find(key_of(p)) : NULL;
}

/* Counts and computes it, on the generic kernel if `kernel` is NULL. */
XS_INLINE void run_ours(const gemm_call *call, gemm_kernel *kernel, tally *t)
{
    const gemm_operands *x = &call->operands;
    count_up(&t->calls[kernel ? PATH_JIT : PATH_GENERIC], 1);
    if (kernel)
        kernel(x->a, x->b, x->c, x->alpha, x->beta);
    else
        t->generic->of[call->problem.type](&call->problem, x);
}

#endif
