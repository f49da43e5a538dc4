/* Finds where a route leads, and remembers it for as long as that stays true. It holds no handle,
 * so a library that the host closes is unloaded. */
#ifndef XS_DESTINATION_H
#define XS_DESTINATION_H

#include "wrap/route.h"

/* For the constructor, where no other thread's dlopen is in the way: asks the loader for a linked
 * BLAS, but calls nothing in it. Returns whether there is one. */
bool xs_destination_prepare(route *r);

destination xs_destination_find(route *r, const void *site);

#endif
