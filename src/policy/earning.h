/* Decides when a shape that runs on the generic kernel gets one of its own. */
#ifndef XS_EARNING_H
#define XS_EARNING_H

#include "policy/tally.h"

/* Notes a call that has no kernel yet. Returns the kernel that it has just earned, or NULL. */
gemm_kernel *xs_earn_kernel(const gemm_call *call, tally *t);

#endif
