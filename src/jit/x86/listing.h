/* Kernels as text for people and for the GNU assembler. Compiling a kernel never comes here. */
#ifndef XS_X86_LISTING_H
#define XS_X86_LISTING_H

#include <stdio.h>

#include "jit/target.h"

/* Lowers `ir` into `code` as xs_x86_lower does, and prints what it emits as the function `name`. */
bool xs_x86_list(FILE *out, const char *name, const ir_program *ir, const target *t,
                 code_buffer *code);

#endif
