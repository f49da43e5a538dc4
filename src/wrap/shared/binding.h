/* Works out which definition the loader would have bound a caller to, had we not been there. */
#ifndef XS_BINDING_H
#define XS_BINDING_H

#include "wrap/route.h"

typedef struct {
    routine *gemm; /* NULL if nothing defines the name */
    dcopy_routines dcopy;
    bool is_permanent; /* it came with the program, so it takes every caller's calls */
    bool is_guess;     /* the caller has none in its scope, as after a tail call */
} binding;

/* A guess is the definer with `skipped` others before it. */
binding xs_binding_find(const char *name, const void *site, int skipped);

/* Whether this address is in another library than ours, which was loaded with the program. */
bool xs_binding_is_permanent(const void *address);

#endif
