/* Tells profilers and disassemblers about a kernel, if the settings ask for it. */
#ifndef XS_KERNEL_FILES_H
#define XS_KERNEL_FILES_H

#include "jit/problem.h"
#include "jit/target.h"

void xs_kernel_files_write(const gemm_problem *p, const code_buffer *code, const void *entry);

#endif
