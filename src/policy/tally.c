#include "policy/tally.h"

/* Tallies outlive their threads. Beyond this many, threads share them and may lose counts. */
enum { MAX_TALLIES = 2048 };

static tally tallies[MAX_TALLIES];
static atomic_uint_fast64_t claimed;

tally xs_no_tally = {.largest = INT64_MAX};
_Thread_local tally *xs_tally = &xs_no_tally;

static int tallies_in_use(void)
{
    return (int)min_of((int64_t)claimed, MAX_TALLIES);
}

/* A thread whose storage lies where another's did has outlived it, and inherits its tally. So
 * nothing has to run when a thread ends. */
tally *xs_tally_claim(void)
{
    for (int i = 0, count = tallies_in_use(); i < count; i++)
        if (tallies[i].owner == &xs_tally)
            return &tallies[i];
    tally *t = &tallies[claimed++ % MAX_TALLIES];
    t->owner = &xs_tally;
    return t;
}

int xs_tally_random(tally *t, int limit)
{
    const uint32_t state = (uint32_t)count_of(&t->random) * 1664525 + 1013904223;
    set_count(&t->random, state);
    return (int)(state >> 16) & (limit - 1);
}

tally *xs_tally_at(int index)
{
    return index < tallies_in_use() ? &tallies[index] : NULL;
}

void xs_tally_sum(int64_t calls[PATH_COUNT])
{
    for (call_path path = 0; path < PATH_COUNT; path++)
        calls[path] = 0;
    for (const tally *t = tallies; t < tallies + tallies_in_use(); t++) {
        calls[PATH_JIT] -= count_of(&t->credit);
        for (call_path path = 0; path < PATH_COUNT; path++)
            calls[path] += count_of(&t->calls[path]);
    }
}

void xs_tally_reset(void)
{
    for (tally *t = tallies; t < tallies + tallies_in_use(); t++) {
        set_count(&t->credit, 0);
        for (call_path path = 0; path < PATH_COUNT; path++)
            set_count(&t->calls[path], 0);
        for (int i = 0; i < ROUTINE_COUNT * OUTCOMES; i++)
            set_count(&t->routines[i / OUTCOMES][i % OUTCOMES], 0);
        t->ledger = NULL;
    }
}
