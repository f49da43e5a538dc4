/* A number whose precision is known only at run time. */
#ifndef XS_REAL_H
#define XS_REAL_H

#include <stdint.h>

typedef union {
    double as_double;
    float as_single;
    uint64_t bits;
    uint32_t single_bits;
} any_real;

static inline any_real real_of(double value, int real_bytes)
{
    return real_bytes == sizeof(float) ? (any_real){.as_single = (float)value} : (any_real){value};
}

#endif
