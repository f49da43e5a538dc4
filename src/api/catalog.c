#include "api/catalog.h"

#include <limits.h>
#include <stdlib.h>

/* A quarter full, most keys are in their home slot. */
enum { FIRST_SLOTS = 256, LOAD = 4 };

static _Atomic(const catalog_entry *) first_slots[FIRST_SLOTS];
static const catalog_table FIRST_TABLE = {FIRST_SLOTS - 1, first_slots};
static uint64_t entries;

_Atomic(const catalog_table *) xs_catalog = &FIRST_TABLE;

static void insert(const catalog_table *table, const catalog_entry *entry)
{
    const catalog_entry *none;
    *catalog_slot(table, entry->key, &none) = entry;
}

/* Readers may stay in the old table, so the new one keeps it within a leak checker's sight. */
static bool make_room(void)
{
    const catalog_table *old = xs_catalog;
    const uint64_t slots = old->mask + 1;
    if (entries < slots / LOAD)
        return true;
    struct {
        catalog_table table;
        const catalog_table *old;
        _Atomic(const catalog_entry *) slots[];
    } *larger = calloc(1, sizeof *larger + 2 * slots * sizeof *larger->slots);
    if (!larger)
        return false;
    larger->table = (catalog_table){2 * slots - 1, larger->slots};
    larger->old = old;
    for (uint64_t i = 0; i < slots; i++)
        if (old->slots[i])
            insert(&larger->table, old->slots[i]);
    xs_catalog = &larger->table;
    return true;
}

static void *add(catalog_key key, kernel_order order, size_t request_bytes, int64_t flops)
{
    catalog_entry *e = make_room() ? malloc(sizeof *e + request_bytes) : NULL;
    if (!e)
        return NULL;
    order.request = memcpy(e->request, order.request, request_bytes);
    const made_kernel made = xs_make_kernel(&order);
    if (!made.address) {
        free(e);
        return NULL;
    }
    const libxsmm_kernel_info info = {(uint8_t)key.words[0], min_of(flops, UINT_MAX),
                                      made.code_size, !made.code_size};
    e->listing = (listing){
        .address = made.address, e->request, info, sizeof *e + request_bytes + made.code_size};
    e->key = key;
    xs_directory_add(&e->listing);
    insert(xs_catalog, e);
    entries++;
    return made.address;
}

void *xs_catalog_add(catalog_key key, const kernel_order *order, size_t request_bytes,
                     int64_t flops)
{
    xs_api_lock();
    void *kernel = catalog_find(key);
    if (!kernel)
        kernel = add(key, *order, request_bytes, flops);
    xs_api_unlock();
    if (!kernel)
        xs_api_complain("there is no memory or no stub left for %s", order->name);
    return kernel;
}
