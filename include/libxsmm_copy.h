/* Copies and transposes of an m x n matrix whose elements have `typesize` bytes. Leading dimensions
 * count elements. Invalid arguments write nothing. */
#ifndef LIBXSMM_COPY_H
#define LIBXSMM_COPY_H

#include "libxsmm_typedefs.h"

/* Needs ldi >= m and ldo >= m. It writes zeros if `in` is NULL. */
LIBXSMM_API void libxsmm_matcopy(void *out, const void *in, unsigned int typesize,
                                 libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi,
                                 libxsmm_blasint ldo);

/* Writes the n x m transpose, so it needs ldi >= m and ldo >= n. `out` may be `in` if m = n and
 * ldi = ldo; otherwise the two must share no element. */
LIBXSMM_API void libxsmm_otrans(void *out, const void *in, unsigned int typesize, libxsmm_blasint m,
                                libxsmm_blasint n, libxsmm_blasint ldi, libxsmm_blasint ldo);

/* Transposes in place. It needs m = n. */
LIBXSMM_API void libxsmm_itrans(void *inout, unsigned int typesize, libxsmm_blasint m,
                                libxsmm_blasint n, libxsmm_blasint ld);

/* The same on the program's OpenMP threads. */
LIBXSMM_API void libxsmm_matcopy_omp(void *out, const void *in, unsigned int typesize,
                                     libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi,
                                     libxsmm_blasint ldo);
LIBXSMM_API void libxsmm_otrans_omp(void *out, const void *in, unsigned int typesize,
                                    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi,
                                    libxsmm_blasint ldo);

#endif
