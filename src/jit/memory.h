/* Zeroed memory from the system. The host's malloc may be out of memory, or the caller. */
#ifndef XS_MEMORY_H
#define XS_MEMORY_H

#include <errno.h>
#include <stddef.h>
#include <sys/mman.h>

/* NULL if there is none. `flags` is 0, or MAP_POPULATE if all of it will be used at once. */
static inline void *map_zeros(size_t bytes, int flags)
{
    const int error = errno;
    void *start =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    errno = error;
    return start == MAP_FAILED ? NULL : start;
}

#endif
