/* The program replaces malloc, as tcmalloc does: it is handed only its own blocks, and products
   are still right once it runs out of memory. */
#include "../support/check.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum { HEADER = 16 }; /* Ends with the block's size. */

static char heap[256 << 20];
static atomic_size_t used;
static bool exhausted;

void *memalign(size_t alignment, size_t size)
{
    alignment = alignment < HEADER ? HEADER : alignment;
    if (exhausted || size > sizeof heap)
        return NULL;

    const size_t needed = HEADER + alignment + size, start = atomic_fetch_add(&used, needed);

    if (start + needed > sizeof heap)
        return NULL;

    size_t *block = (size_t *)(((uintptr_t)heap + start + HEADER + alignment) & -alignment);

    block[-1] = size;
    return block;
}

void *malloc(size_t size)
{
    return memalign(1, size);
}

void *calloc(size_t count, size_t size)
{
    return memalign(1, count * size); /* Memory is never reused, so it is still zero. */
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

void free(void *block)
{
    if (block && (uintptr_t)block - (uintptr_t)heap >= sizeof heap)
        fail("free was given a foreign block");
}

void *realloc(void *old, size_t size)
{
    void *block = memalign(1, size);
    const size_t old_size = old ? ((size_t *)old)[-1] : 0;

    return block && old ? memcpy(block, old, old_size < size ? old_size : size) : block;
}

static void run_out_of_memory(int warm)
{
    product large = cube('d', 65);

    allocate(&large);
    if (warm) {
        check_tiny_shapes(0, 200);
        check_mix();
    }
    exhausted = true;
    check_tiny_shapes(0, 600);
    check_in_place(&large);
    exhausted = false;
}

int main(void)
{
    catch_crashes();
    in_child(run_out_of_memory, true);
    in_child(run_out_of_memory, false);
    return ok("with a foreign allocator, working or exhausted");
}
