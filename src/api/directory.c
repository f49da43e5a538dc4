#include "api/directory.h"

#include <errno.h>
#include <pthread.h>
#include <search.h>

#include "api/home.h"
#include "policy/prebuilt.h"

enum { KINDS = LIBXSMM_KERNEL_KIND_USER + 1 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int hosts_errno, hosts_cancel_state;

static void *trees[KINDS];
static size_t count, bytes;

static void take_lock(void)
{
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&lock);
    hosts_cancel_state = cancel_state;
    hosts_errno = errno;
}

void xs_api_unlock(void)
{
    const int cancel_state = hosts_cancel_state;
    errno = hosts_errno;
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancel_state, NULL);
}

static void guard_forks(void)
{
    pthread_atfork(take_lock, xs_api_unlock, xs_api_unlock);
}

void xs_api_lock(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    api_home(); /* it asks the loader, whose lock must not be taken inside ours */
    pthread_once(&once, guard_forks);
    take_lock();
}

static int by_address(const void *one, const void *other)
{
    const uintptr_t x = (uintptr_t)((const listing *)one)->address,
                    y = (uintptr_t)((const listing *)other)->address;
    return (x > y) - (x < y);
}

bool xs_directory_add(const listing *l)
{
    if (!tsearch(l, &trees[l->info.kind], by_address))
        return false;
    count++;
    bytes += l->bytes;
    api_home()->statistics->has_api_entries = true;
    return true;
}

void xs_directory_remove(const listing *l)
{
    tdelete(l, &trees[l->info.kind], by_address);
    count--;
    bytes -= l->bytes;
}

const listing *xs_directory_find(const void *address)
{
    for (int kind = 0; kind < KINDS; kind++) {
        listing *const *node = tfind(&(listing){(void *)address}, &trees[kind], by_address);
        if (node)
            return *node;
    }
    return NULL;
}

typedef struct {
    listing after;
    const listing *next;
} successor_search;

/* It matches nothing, so the search runs to a leaf and passes the successor on its way. */
static int note_successor(const void *search, const void *candidate)
{
    if (by_address(search, candidate) >= 0)
        return 1;
    ((successor_search *)search)->next = candidate;
    return -1;
}

static void *successor(int kind, const void *address, const void **key)
{
    successor_search search = {{(void *)address}};
    if (kind >= 0 && kind < KINDS)
        tfind(&search, &trees[kind], note_successor);
    if (search.next && key)
        *key = search.next->key;
    return search.next ? search.next->address : NULL;
}

void *libxsmm_get_registry_begin(libxsmm_kernel_kind kind, const void **key)
{
    xs_api_lock();
    void *first = successor((int)kind, NULL, key);
    xs_api_unlock();
    return first;
}

/* Only values are ever released. */
void *libxsmm_get_registry_next(const void *entry, const void **key)
{
    xs_api_lock();
    const listing *l = xs_directory_find(entry);
    void *next =
        entry ? successor(l ? (int)l->info.kind : LIBXSMM_KERNEL_KIND_USER, entry, key) : NULL;
    xs_api_unlock();
    return next;
}

int libxsmm_get_kernel_info(const void *kernel, libxsmm_kernel_info *info)
{
    xs_api_lock();
    const listing *l = info ? xs_directory_find(kernel) : NULL;
    if (l)
        *info = l->info;
    xs_api_unlock();
    if (!l)
        xs_api_complain("%s: %s", __func__, info ? "this is no kernel or value" : "info is NULL");
    return !l;
}

int libxsmm_get_registry_info(libxsmm_registry_info *info)
{
    /* LIBXSMM's table has this size, and programs compare with it. Ours have no limit. */
    const size_t usual_capacity = 131072;
    if (!info) {
        xs_api_complain("%s: info is NULL", __func__);
        return 1;
    }
    const size_t prebuilt = prebuilt_for(xs_api_architecture()->id)->count;
    xs_api_lock();
    *info = (libxsmm_registry_info){(count / usual_capacity + 1) * usual_capacity, count, bytes,
                                    prebuilt};
    xs_api_unlock();
    return 0;
}
