/* Integers and reals have registers of their own here, and each argument on the stack fills a word.
 * So one prototype receives the arguments of any routine, and passes them on. */
#ifndef XS_TRAMPOLINE_H
#define XS_TRAMPOLINE_H

#include "wrap/frame.h"

/* As many as the longest list has, with the lengths of Fortran's strings. */
#define EACH_WORD(X) \
    X(0)             \
    X(1)             \
    X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17) X(18)
#define WORD_PARAMETER(i) int64_t word##i,
#define WORD_ARGUMENT(i) word##i,
#define ANY_PARAMETERS EACH_WORD(WORD_PARAMETER) double first_real, double second_real

enum { ANY_WORDS = 19 };

void xs_trampoline(entrance *e, const void *site, const int64_t words[ANY_WORDS], double first_real,
                   double second_real);

/* The statement that ends an entry point with ANY_PARAMETERS. */
#define ENTER_BY(entrance)                                  \
    xs_trampoline(&(entrance), __builtin_return_address(0), \
                  (const int64_t[]){EACH_WORD(WORD_ARGUMENT)}, first_real, second_real)

#endif
