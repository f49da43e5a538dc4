/* Hashing and shuffling. */
#ifndef LIBXSMM_MATH_H
#define LIBXSMM_MATH_H

#include "libxsmm_typedefs.h"

/* CRC-32C from `seed` on, with no inversion before or after. NULL counts as no bytes. */
LIBXSMM_API unsigned int libxsmm_hash(const void *data, unsigned int size, unsigned int seed);

/* A number p that is coprime to n, so that i * p % n scatters 0 to n - 1 without repeating one. */
LIBXSMM_API size_t libxsmm_coprime2(size_t n);
LIBXSMM_API size_t libxsmm_shuffle(unsigned int n);

#endif
