/* Remembers roughly, in bounded memory, how much each of countless shapes has been used. A race or
 * a crowded table loses heat, which only delays what it would have earned. */
#ifndef XS_HEAT_H
#define XS_HEAT_H

#include "jit/base.h"

enum { HEAT_BYTES = 128 * 1024 };

/* The heat of a shape that has had its chance. It is no longer written to. */
#define HEAT_SPENT UINT32_MAX

/* Adds heat and returns what there was before. */
uint32_t xs_heat_add(uint64_t hash, uint32_t heat);

void xs_heat_set(uint64_t hash, uint32_t heat);

/* Another hash for the same shape, which has a place only among the last thousand in use. */
uint64_t xs_heat_short_lived(uint64_t hash);

#endif
