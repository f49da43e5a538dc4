/* Everything that the API has handed out, by address: kernels and the program's values. */
#ifndef XS_API_DIRECTORY_H
#define XS_API_DIRECTORY_H

#include "api/tree.h"
#include "libxsmm_registry.h"

typedef struct {
    tree_node node; /* first, so that its address is the listing's */
    void *address;
    const void *key;
    libxsmm_kernel_info info;
    size_t bytes; /* all the memory that it takes */
} listing;

/* The one lock of the API. It guards every change to what the API stores, and the next three.
 * Unlocking restores errno. */
void xs_api_lock(void);
void xs_api_unlock(void);

/* The listing must last until it is removed. */
void xs_directory_add(listing *l);
void xs_directory_remove(const listing *l);

/* NULL for an unknown address, which is never read. */
const listing *xs_directory_find(const void *address);

#endif
