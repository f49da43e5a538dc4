/* The back end for AArch64's Advanced SIMD, under its procedure call standard. */
#ifndef XS_NEON_LOWER_H
#define XS_NEON_LOWER_H

#include "jit/neon/encode.h"
#include "jit/target.h"

/* No kernel is longer than its constants and this, for each IR operation and for either end. */
enum { NEON_SLACK = 32 * NEON_LENGTH };

/* `at` is where the instruction is written. A forward jump is told of again, once it is known. */
struct code_listener {
    void (*hear)(code_listener *self, const uint8_t *at, neon_instruction in);
};

#endif
