/* Decides who computes a call. That depends only on its arguments and the settings; which of our
 * kernels runs depends on history too, but they all give the same bits. */
#ifndef XS_DISPATCH_H
#define XS_DISPATCH_H

#include "policy/registry.h"
#include "policy/settings.h"
#include "policy/tally.h"

/* The fast path: the problem's kernel, counted as run, or NULL if xs_dispatch must decide. The
 * sizes fit the key, and the leading dimensions 32 bits. */
XS_INLINE gemm_kernel *dispatch_hit(const gemm_problem *p)
{
    const registry_entry *entry = registry_find(key_of(p));
    return XS_LIKELY(entry && spend(&xs_tally->credit)) ? kernel_of(entry) : NULL;
}

tally *xs_dispatch_start(void);
void xs_dispatch_ours(const gemm_call *call, tally *t);
void xs_dispatch_record(const gemm_call *call, tally *t);

/* Computes the call and returns PATH_JIT, whatever the kernel, or says why it is not ours. */
XS_INLINE call_path dispatch(const gemm_call *call)
{
    tally *t = XS_LIKELY(xs_tally != &xs_no_tally) ? xs_tally : xs_dispatch_start();
    const gemm_problem *p = &call->problem;
    const call_path path = !setting(SETTING_GEMM_WRAP)                   ? PATH_DISABLED
                           : !current_architecture()->target->lower      ? PATH_TARGET
                           : invalid_argument(p)                         ? PATH_INVALID
                           : gemm_volume(p) > setting(SETTING_THRESHOLD) ? PATH_LARGE
                                                                         : PATH_JIT;
    if (XS_UNLIKELY(report_level() >= HISTOGRAM_LEVEL))
        xs_dispatch_record(call, t);
    if (path == PATH_JIT)
        xs_dispatch_ours(call, t);
    return path;
}

XS_INLINE void count_forwarded(call_path reason)
{
    count_up(&xs_tally->calls[reason], 1);
}

/* Computes a valid call that is not ours, since there is no BLAS to take it. */
void xs_dispatch_alone(const gemm_call *call);

#endif
