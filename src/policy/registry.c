#include "policy/registry.h"

#include <sys/mman.h>

/* A quarter full, most keys are in their home slot. Only a table that cannot grow fills to half. */
enum { FIRST_SLOTS = 256, TABLES = 11, LOAD = 4, LAST_LOAD = 2 };

static _Alignas(CACHE_LINE) registry_entry first_entries[FIRST_SLOTS];
static registry_table tables[TABLES] = {{first_entries, FIRST_SLOTS - 1}};
static uint64_t keys;

_Atomic(const registry_table *) xs_registry = tables;

static bool insert(const registry_table *table, gemm_key key, gemm_kernel *kernel)
{
    uint64_t slot = home_slot(key);
    while (atomic_load_explicit(&table->entries[slot & table->mask].mode, memory_order_relaxed))
        slot++;
    registry_entry *entry = &table->entries[slot & table->mask];
    entry->sizes = key.sizes;
    entry->strides = key.strides;
    atomic_store_explicit(&entry->kernel, kernel, memory_order_relaxed);
    atomic_store_explicit(&entry->mode, key.mode, memory_order_release);
    return slot != home_slot(key);
}

static bool grow(int64_t spare_bytes)
{
    const registry_table *old = xs_registry;
    const uint64_t slots = 2 * (old->mask + 1), bytes = slots * sizeof(registry_entry);
    if (old == &tables[TABLES - 1] || (int64_t)bytes > spare_bytes)
        return false;
    void *entries = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (entries == MAP_FAILED)
        return false;
    registry_table *larger = &tables[old - tables + 1];
    *larger = (registry_table){entries, slots - 1};
    for (const registry_entry *e = old->entries; e <= old->entries + old->mask; e++)
        if (e->mode)
            insert(larger, (gemm_key){e->sizes, e->strides, e->mode}, e->kernel);
    xs_registry = larger;
    return true;
}

bool xs_registry_reserve(int64_t spare_bytes)
{
    const uint64_t slots = xs_registry->mask + 1;
    return keys < slots / LOAD || grow(spare_bytes) || keys < slots / LAST_LOAD;
}

bool xs_registry_set(gemm_key key, gemm_kernel *kernel)
{
    registry_entry *present = registry_find(key);
    if (present) {
        atomic_store_explicit(&present->kernel, kernel, memory_order_release);
        return false;
    }
    keys++;
    return insert(xs_registry, key, kernel);
}

int64_t xs_registry_bytes(void)
{
    return (int64_t)((2 * (xs_registry->mask + 1) - FIRST_SLOTS) * sizeof(registry_entry));
}
