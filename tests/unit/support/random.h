/* Seeded random numbers, the same on every machine. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_source;

/* A linear congruential generator, whose upper bits are the good ones. */
static inline uint64_t random_bits(random_source *source, int bits)
{
    source->state = source->state * 6364136223846793005U + 1442695040888963407U;
    return source->state >> (64 - bits);
}

/* From 0 to bound - 1. */
static inline int random_below(random_source *source, int bound)
{
    return (int)(random_bits(source, 32) * (uint64_t)bound >> 32);
}

/* From `low` to `high`, both included. */
static inline int random_between(random_source *source, int low, int high)
{
    return low + random_below(source, high - low + 1);
}

#endif
