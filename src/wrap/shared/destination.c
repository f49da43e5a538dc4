#include "wrap/shared/destination.h"

#include <dlfcn.h>
#include <errno.h>

#include "wrap/shared/binding.h"
#include "wrap/shared/objects.h"

enum { MEMOS = 512 };

/* Under a sequence lock that nobody waits for: the version is odd during a write. */
typedef struct {
    _Alignas(CACHE_LINE) _Atomic uint64_t version;
    _Atomic uint64_t generation;
    _Atomic(const void *) route, site;
    _Atomic(routine *) gemm;
    _Atomic integer_width width;
} memo;

static memo memos[MEMOS];

bool xs_destination_prepare(route *r)
{
    const int error = errno;
    void *next = dlsym(RTLD_NEXT, r->symbol);
    if (!next)
        dlerror();
    else if (xs_binding_is_permanent(next))
        r->gemm = (routine *)next;
    errno = error;
    return next != NULL;
}

static destination search(route *r, const void *site)
{
    binding found = xs_binding_find(r->symbol, site, 0);
    destination d = {found.gemm, r->width ? r->width : xs_probe_width(found.dcopy)};
    if (found.is_permanent) {
        r->width = d.width;
        r->gemm = r->gemm ? r->gemm : d.gemm;
    }
    /* Reading 32 bits of a 64-bit integer is nearly always right; the reverse is not. */
    for (int skipped = 1; found.is_guess && found.gemm && !r->width && d.width == WIDTH_64;
         skipped++) {
        found = xs_binding_find(r->symbol, site, skipped);
        if (found.gemm && xs_probe_width(found.dcopy) == WIDTH_32)
            d = (destination){found.gemm, WIDTH_32};
    }
    return d;
}

destination xs_destination_find(route *r, const void *site)
{
    const uint64_t generation = xs_objects_generation();
    memo *m = &memos[((uintptr_t)site ^ (uintptr_t)r) * 0x9e3779b97f4a7c15 >> 55];
    uint64_t version = m->version;
    destination d = {m->gemm, m->width};
    if (version % 2 || m->generation != generation || m->route != r || m->site != site ||
        m->version != version) {
        const int error = errno;
        d = search(r, site);
        errno = error;
        if (version % 2 == 0 &&
            atomic_compare_exchange_strong(&m->version, &version, version + 1)) {
            m->generation = generation;
            m->route = r;
            m->site = site;
            m->gemm = d.gemm;
            m->width = d.width;
            m->version = version + 2;
        }
    }
    if (d.width == WIDTH_32 && *narrow_site_slot(site) != site)
        *narrow_site_slot(site) = site;
    return d;
}
