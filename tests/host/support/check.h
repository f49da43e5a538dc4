/* Checks products. Operands hold small integers, so every order of summation is exact. */
#ifndef CHECK_H
#define CHECK_H

#include "call.h"
#include "harness.h"

void allocate(product *p); /* Filled operands on the heap. */
void release(product *p);
void fill(const product *p, int operand);
void fill_all(const product *p);

/* C must have come from fill() before the call, unless beta is 0. */
void verify(const product *p);
void call_and_verify(const product *p);

/* Fills, calls and verifies twice: a shape's first call takes another path than later ones. */
void check_in_place(const product *p);
void check(product p);      /* The same on the heap. */
void check_once(product p); /* One call, on the heap. */

void check_tiny_shapes(long first, long count); /* Two calls each, without the heap. */
void check_large(void);                         /* One call above the threshold. */
void check_mix(void); /* One small and one large call for each type and interface. */

#endif
