/* Times the planner's best few plans for a shape that has run long enough to pay for it. */
#ifndef XS_TUNER_H
#define XS_TUNER_H

#include "policy/call.h"

/* Notes that a sampled call stands for `calls` calls of its generated kernel. May replace that
 * kernel in the registry. The operands lend only their alignment. */
void xs_tuner_sample(const gemm_call *call, int calls);

#endif
