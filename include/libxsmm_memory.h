/* Aligned memory, from the program's malloc. */
#ifndef LIBXSMM_MEMORY_H
#define LIBXSMM_MEMORY_H

#include "libxsmm_typedefs.h"

/* The address is a multiple of 64, and of `alignment` unless that is 0. The result is NULL if
 * `size` is 0 or memory is short. Only libxsmm_free and libxsmm_realloc may be given it. */
LIBXSMM_API void *libxsmm_malloc(size_t size);
LIBXSMM_API void *libxsmm_aligned_malloc(size_t size, size_t alignment);
LIBXSMM_API void *libxsmm_aligned_scratch(size_t size, size_t alignment);

/* Keeps the content and the alignment. It allocates if `memory` is NULL, and frees if `size` is 0.
 * If memory is short, the result is NULL and `memory` stays valid. */
LIBXSMM_API void *libxsmm_realloc(size_t size, void *memory);

/* NULL is ignored. */
LIBXSMM_API void libxsmm_free(const void *memory);

#endif
