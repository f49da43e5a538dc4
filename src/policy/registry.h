/* Generated kernels by key: an open-addressed table that readers use without a lock. It starts
 * small and doubles. Nothing is ever freed, so a reader may stay in an old table. */
#ifndef XS_REGISTRY_H
#define XS_REGISTRY_H

#include <stdatomic.h>

#include "policy/key.h"

/* wrap/shared/hit.S reads these too. */
typedef struct {
    _Atomic uint32_t mode; /* 0 while the entry is empty; stored last */
    uint16_t m, n, k;
    atomic_bool is_tuned;
    uint32_t lda, ldb, ldc;
    _Atomic(gemm_kernel *) kernel;
} registry_entry;

/* Read the mask first: then it is never too wide for the entries. A search does not wrap around,
 * since the last home slot has spare ones after it. */
typedef struct {
    _Atomic uint32_t mask; /* of a home slot's offset in bytes; 0 while there is no key */
    _Atomic(char *) entries;
} registry_table;

extern XS_HIDDEN registry_table xs_registry;

enum { HASH_FACTOR = 0x61c88647, HASH_SHIFT = 20 };

/* A CPU that has kernels also has this instruction. */
XS_INLINE uint32_t crc32(uint32_t crc, uint32_t word)
{
    __asm__("crc32l %1, %0" : "+r"(crc) : "r"(word));
    return crc;
}

/* A checksum alone is linear, and would crowd the shapes of a sweep into few slots. */
XS_INLINE registry_entry *home_slot(char *entries, uint32_t mask, gemm_key key)
{
    const uint32_t sizes = crc32(crc32(key.m, key.n), key.k);
    const uint64_t sum = crc32(crc32(crc32(sizes, key.lda), key.ldb), key.ldc);
    return (registry_entry *)(entries + ((sum + key.mode) * HASH_FACTOR >> HASH_SHIFT & mask));
}

/* The key's entry, or NULL. */
XS_INLINE registry_entry *registry_find(gemm_key key)
{
    const uint32_t mask = atomic_load_explicit(&xs_registry.mask, memory_order_acquire);
    if (!mask)
        return NULL;
    char *entries = atomic_load_explicit(&xs_registry.entries, memory_order_acquire);
    for (registry_entry *e = home_slot(entries, mask, key);; e++) {
        const uint32_t mode = atomic_load_explicit(&e->mode, memory_order_acquire);
        if (XS_LIKELY(mode == key.mode && e->m == key.m && e->n == key.n && e->k == key.k &&
                      e->lda == key.lda && e->ldb == key.ldb && e->ldc == key.ldc))
            return e;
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
