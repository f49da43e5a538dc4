/* Marks memory whose content no kernel may compute with. */
#ifndef TEST_POISON_H
#define TEST_POISON_H

#include <stdint.h>
#include <string.h>

/* A signalling NaN as a double. As two floats it is a signalling and a quiet one. */
static const uint64_t POISON = 0x7ff400007fa00000;

static inline void poison(void *memory, size_t bytes)
{
    size_t at = 0;
    for (; at + sizeof POISON <= bytes; at += sizeof POISON)
        memcpy((char *)memory + at, &POISON, sizeof POISON);
    memcpy((char *)memory + at, &POISON, bytes - at);
}

#endif
