/* Generated kernels by key: an open-addressed table that readers use without a lock. It starts
 * small and doubles. Nothing is ever freed, so a reader may stay in an old table. */
#ifndef XS_REGISTRY_H
#define XS_REGISTRY_H

#include <stdatomic.h>

#include "policy/key.h"

typedef struct {
    _Atomic uint64_t mode; /* 0 while the entry is empty; stored last */
    uint64_t sizes, strides;
    _Atomic(gemm_kernel *) kernel;
} registry_entry;

typedef struct {
    registry_entry *entries;
    uint64_t mask;
} registry_table;

extern XS_HIDDEN _Atomic(const registry_table *) xs_registry;

XS_INLINE uint64_t home_slot(gemm_key key)
{
    return hash_of(key) >> 46;
}

/* The key's entry, or NULL. */
XS_INLINE registry_entry *registry_find(gemm_key key)
{
    const registry_table *table = atomic_load_explicit(&xs_registry, memory_order_acquire);
    for (uint64_t slot = home_slot(key);; slot++) {
        registry_entry *entry = &table->entries[slot & table->mask];
        const uint64_t mode = atomic_load_explicit(&entry->mode, memory_order_acquire);
        if (XS_LIKELY(mode == key.mode && entry->sizes == key.sizes &&
                      entry->strides == key.strides))
            return entry;
        if (!mode)
            return NULL;
    }
}

XS_INLINE gemm_kernel *kernel_of(const registry_entry *entry)
{
    return atomic_load_explicit(&entry->kernel, memory_order_acquire);
}

/* One thread at a time may call the next two. */

/* Makes room for one more key, taking at most `spare_bytes`. False if there is none. */
bool xs_registry_reserve(int64_t spare_bytes);

/* Sets the kernel of a key that is present or has room. True if its home slot was another's. */
bool xs_registry_set(gemm_key key, gemm_kernel *kernel);

int64_t xs_registry_bytes(void);

#endif
