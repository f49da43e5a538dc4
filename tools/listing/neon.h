/* One AArch64 instruction as text. */
#ifndef XS_LISTING_NEON_H
#define XS_LISTING_NEON_H

#include <stdio.h>

#include "jit/neon/encode.h"

/* Leaves out the label, which comes last where there is one, and ends no line. */
void xs_neon_print(FILE *out, neon_instruction in);

#endif
