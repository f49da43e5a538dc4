#include "wrap/shared/objects.h"

#include <string.h>

#include "wrap/shared/fork_gate.h"

enum { VERSION_HIDDEN = 0x8000 };

/* The loader's lock guards these, which are too many for the caller's stack. */
static object objects[MAX_OBJECTS];

static const void *at_address(ElfW(Addr) address)
{
    return (const void *)address; // NOLINT(performance-no-int-to-ptr): ELF has no pointers
}

static const ElfW(Dyn) * entry_for(const object *o, ElfW(Sxword) tag, int n)
{
    for (const ElfW(Dyn) *d = o->dynamic; d && d->d_tag != DT_NULL; d++)
        if (d->d_tag == tag && n-- == 0)
            return d;
    return NULL;
}

/* The loader relocates these entries in place, unless they are read-only. */
static const void *table_for(const object *o, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *d = entry_for(o, tag, 0);
    return !d ? NULL : at_address(d->d_un.d_ptr + (d->d_un.d_ptr < o->start ? o->base : 0));
}

static const char *string_for(const object *o, ElfW(Sxword) tag, int n)
{
    const ElfW(Dyn) *d = entry_for(o, tag, n);
    return d && o->strings ? o->strings + d->d_un.d_val : NULL;
}

static int add_object(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)size;
    object o = {.base = info->dlpi_addr, .start = UINTPTR_MAX, .path = info->dlpi_name};
    for (const ElfW(Phdr) *h = info->dlpi_phdr; h < info->dlpi_phdr + info->dlpi_phnum; h++) {
        const ElfW(Addr) start = o.base + h->p_vaddr;
        if (h->p_type == PT_DYNAMIC)
            o.dynamic = at_address(start);
        if (h->p_type == PT_LOAD && start < o.start)
            o.start = start;
        if (h->p_type == PT_LOAD && start + h->p_memsz > o.end)
            o.end = start + h->p_memsz;
    }
    o.strings = table_for(&o, DT_STRTAB);
    o.soname = string_for(&o, DT_SONAME, 0);
    objects[(*(int *)count)++] = o;
    return *(int *)count == MAX_OBJECTS;
}

typedef struct {
    void (*visit)(const object_list *all, void *data);
    void *data;
} visitor;

/* The outer walk only holds the lock, which the inner one may take again. */
static int visit_under_lock(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)info, (void)size;
    const visitor *v = data;
    object_list all = {objects};
    dl_iterate_phdr(add_object, &all.count);
    v->visit(&all, v->data);
    return 1;
}

void xs_objects_visit(void (*visit)(const object_list *all, void *data), void *data)
{
    xs_fork_gate_enter();
    dl_iterate_phdr(visit_under_lock, &(visitor){visit, data});
    xs_fork_gate_leave();
}

static int read_generation(struct dl_phdr_info *info, size_t size, void *generation)
{
    (void)size;
    *(uint64_t *)generation = info->dlpi_adds + info->dlpi_subs;
    return 1;
}

uint64_t xs_objects_generation(void)
{
    uint64_t generation = 0;
    xs_fork_gate_enter();
    dl_iterate_phdr(read_generation, &generation);
    xs_fork_gate_leave();
    return generation;
}

static void *definition(const object *o, uint32_t index, const char *name)
{
    const ElfW(Sym) *symbol = (const ElfW(Sym) *)table_for(o, DT_SYMTAB) + index;
    if (symbol->st_shndx == SHN_UNDEF || strcmp(o->strings + symbol->st_name, name) != 0)
        return NULL;
    const ElfW(Versym) *versions = table_for(o, DT_VERSYM);
    if (versions && versions[index] & VERSION_HIDDEN)
        return NULL;
    void *address = (void *)at_address(o->base + symbol->st_value);
    return ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC ? ((void *(*)(void))address)() : address;
}

static void *search_gnu_hash(const object *o, const uint32_t *table, const char *name)
{
    uint32_t hash = 5381;
    for (const char *c = name; *c; c++)
        hash = hash * 33 + (uint8_t)*c;
    const uint32_t bucket_count = table[0], first_symbol = table[1];
    const uint32_t *buckets = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table);
    for (uint32_t i = bucket_count ? buckets[hash % bucket_count] : 0; i; i++) {
        const uint32_t stored = buckets[bucket_count + i - first_symbol];
        void *found = (stored ^ hash) >> 1 ? NULL : definition(o, i, name);
        if (found || stored & 1)
            return found;
    }
    return NULL;
}

static void *search_sysv_hash(const object *o, const uint32_t *table, const char *name)
{
    uint32_t hash = 0;
    for (const char *c = name; *c; c++) {
        hash = (hash << 4) + (uint8_t)*c;
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    const uint32_t bucket_count = table[0], *buckets = table + 2, *next = buckets + bucket_count;
    void *found = NULL;
    for (uint32_t i = bucket_count ? buckets[hash % bucket_count] : 0; i && !found; i = next[i])
        found = definition(o, i, name);
    return found;
}

void *xs_object_symbol(const object *o, const char *name)
{
    const uint32_t *gnu = table_for(o, DT_GNU_HASH), *sysv = gnu ? NULL : table_for(o, DT_HASH);
    return gnu ? search_gnu_hash(o, gnu, name) : sysv ? search_sysv_hash(o, sysv, name) : NULL;
}

const char *xs_object_needs(const object *o, int n)
{
    return string_for(o, DT_NEEDED, n);
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool xs_object_is_called(const object *o, const char *needed)
{
    if (needed[0] == '/' && o->path[0] == '/')
        return strcmp(o->path, needed) == 0;
    return (o->soname && strcmp(o->soname, needed) == 0) ||
           strcmp(file_name(o->path), file_name(needed)) == 0;
}
