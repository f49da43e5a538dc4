/* Memory, the timer, hashing and shuffling. */
#include <libxsmm.h>
#include <time.h>

#include "../support/harness.h"

static void check_block(const unsigned char *memory, size_t size, size_t alignment)
{
    if (!memory || (uintptr_t)memory % 64 || (alignment && (uintptr_t)memory % alignment))
        fail("%p is not aligned to %zu", (const void *)memory, alignment);
    for (size_t i = 0; i < size; i++)
        if (memory[i] != i % 251)
            fail("byte %zu of %zu is lost", i, size);
}

static void check_memory(size_t size, size_t alignment)
{
    unsigned char *memory = libxsmm_aligned_malloc(size, alignment);
    check_block(memory, 0, alignment);
    for (size_t i = 0; i < size; i++)
        memory[i] = i % 251;
    if (libxsmm_realloc(SIZE_MAX - 8, memory) || libxsmm_realloc(SIZE_MAX / 8, memory))
        fail("realloc found more memory than there is");
    memory = libxsmm_realloc(3 * size, memory);
    check_block(memory, size, alignment);
    memset(memory + size, 0, 2 * size);
    memory = libxsmm_realloc(size / 2 + 1, memory);
    check_block(memory, size / 2 + 1, alignment);
    libxsmm_free(memory);
}

static void check_memory_edges(void)
{
    void *blocks[] = {libxsmm_malloc(1), libxsmm_realloc(1, NULL), libxsmm_aligned_scratch(1, 0)};
    for (int i = 0; i < COUNT(blocks); i++) {
        check_block(blocks[i], 0, 0);
        if (libxsmm_realloc(0, blocks[i]))
            fail("realloc to nothing gave memory");
    }
    if (libxsmm_malloc(0) || libxsmm_malloc(SIZE_MAX) || libxsmm_aligned_malloc(8, SIZE_MAX))
        fail("an impossible request gave memory");
    libxsmm_free(NULL);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void check_timer(void)
{
    const double before = seconds_now();
    const libxsmm_timer_tickint start = libxsmm_timer_tick();
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    const libxsmm_timer_tickint end = libxsmm_timer_tick();
    const double most = seconds_now() - before, seconds = libxsmm_timer_duration(start, end);
    if (seconds < 0.005 || seconds > most + 1e-6)
        fail("%g s is not between 0.005 and %g", seconds, most);
    if (libxsmm_timer_duration(end, start) != seconds ||
        libxsmm_timer_ncycles(start, end) != end - start ||
        libxsmm_timer_ncycles(end, start) != end - start)
        fail("the order of the ticks matters");
}

static void check_hash(void)
{
    if (~libxsmm_hash("123456789", 9, ~0U) != 0xe3069283) /* the check value of CRC-32C */
        fail("the hash is not CRC-32C");
    if (libxsmm_hash("", 0, 5) != 5 || libxsmm_hash(NULL, 9, 5) != 5)
        fail("no bytes changed the seed");
    for (unsigned byte = 0; byte < 256; byte++) {
        unsigned expected = byte;
        for (int bit = 0; bit < 8; bit++)
            expected = expected >> 1 ^ (expected & 1) * 0x82f63b78;
        if (libxsmm_hash(&(unsigned char){byte}, 1, 0) != expected)
            fail("the hash of the byte %u is wrong", byte);
    }
}

static void check_shuffle(unsigned n)
{
    bool is_taken[1000] = {0};
    const size_t step = libxsmm_shuffle(n);
    if (step != libxsmm_coprime2(n) || (n > 6 && (step < 2 || step > n / 2)))
        fail("%zu does not scatter %u items", step, n);
    for (size_t i = 0; i < n; i++) {
        if (is_taken[i * step % n])
            fail("%zu is not coprime to %u", step, n);
        is_taken[i * step % n] = true;
    }
}

int main(void)
{
    static const size_t ALIGNMENTS[] = {0, 1, 8, 48, 64, 1000, 4096, 2 << 20};
    for (int i = 0; i < COUNT(ALIGNMENTS); i++)
        for (size_t size = 1; size < 1000000; size = 7 * size + 1)
            check_memory(size, ALIGNMENTS[i]);
    check_memory_edges();
    check_timer();
    check_hash();
    for (unsigned n = 0; n < 1000; n++)
        check_shuffle(n);
    return ok("memory, timer, hash and shuffle");
}
