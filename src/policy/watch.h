/* Runs calls while the histogram, the profile or verification is on. */
#ifndef XS_WATCH_H
#define XS_WATCH_H

#include "policy/tally.h"

/* Takes and returns the path, as dispatch does. Under a profile it also makes the forwarded calls,
 * and then returns PATH_JIT. */
call_path xs_watch(const gemm_call *call, call_path path, tally *t);

#endif
