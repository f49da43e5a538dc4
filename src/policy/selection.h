/* Ours or the vendor's: a fixed function of the arguments and the settings. */
#ifndef XS_SELECTION_H
#define XS_SELECTION_H

#include "jit/signature.h"
#include "policy/settings.h"

/* A vendor's batch routine may use many threads, so it gets the batches that would pay for them. */
enum { LARGEST_BATCH = 1 << 22 };

/* For a valid problem. */
XS_INLINE bool is_ours(const gemm_problem *p)
{
    const int64_t order = p->options & OPTION_RANK_UPDATE ? p->m : p->k;
    const int64_t longest = p->options & OPTION_VECTORS ? max_of(p->m, p->k) : order;
    return gemm_volume(p) <= setting(SETTING_THRESHOLD) &&
           (p->routine == ROUTINE_gemm || longest <= SIGNATURES[p->routine].longest);
}

/* For `count` valid products, where the vendor has a batch routine. */
static inline bool is_our_batch(const gemm_problem *p, int64_t count)
{
    return is_ours(p) && gemm_volume(p) <= LARGEST_BATCH / max_of(count, 1);
}

#endif
