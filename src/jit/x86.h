/* The back end for AVX2 and AVX-512, under the System V calling convention. */
#ifndef XS_X86_H
#define XS_X86_H

#include "jit/target.h"

back_end xs_x86_lower;

#endif
