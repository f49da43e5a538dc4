/* What a stand-in for a vendor's batch routines has seen. It computes nothing. */
#ifndef MOCK_BATCHES_H
#define MOCK_BATCHES_H

#include "arguments.h"

typedef struct {
    long calls;
    argument_list latest;
} batch_log;

/* Weak, since the same program also runs over libraries without batches. */
__attribute__((weak)) batch_log *mock_batch_calls(void);

#endif
