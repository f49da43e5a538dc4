/* CPUs before AVX2 get its back end's products, with each instruction that they lack spelt out. */
#ifndef XS_LISTING_X86_UNFUSED_H
#define XS_LISTING_X86_UNFUSED_H

#include "jit/target.h"
#include "jit/x86/encode.h"

typedef struct {
    int count;
    x86_vector of[4];
} x86_sequence;

/* What the target runs in place of `v`. For SSE2, each destination is also the first source. */
x86_sequence xs_x86_respell(const x86_vector *v, const target *t);

#endif
