/* The program's own xerbla_ hears of the first bad argument once, with the routine's name, and C
   stays untouched. It may also leave by longjmp, as interpreters do. */
#include "../support/check.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static struct {
    int calls, position;
    char routine[7];
} heard;
static bool escaping;
static jmp_buf top_level;

void xerbla_(const char *name, const int *position, size_t name_length)
{
    heard.calls++;
    heard.position = *position;
    snprintf(heard.routine, sizeof heard.routine, "%.*s", (int)name_length, name);
    if (escaping)
        longjmp(top_level, 1);
}

static void expect_error(product *p, int position)
{
    static char space[OPERANDS][512];

    for (int operand = A; operand <= C; operand++)
        p->data[operand] = memset(space[operand], 0x3f, sizeof space[operand]);
    if (!setjmp(top_level))
        call(p);
    if (heard.calls != 1 || heard.position != position)
        fail("xerbla_ heard of argument %d in %d calls, not of %d", heard.position, heard.calls,
             position);
    if (heard.routine[0] != toupper(p->type) || strncmp(heard.routine + 1, "GEMM", 4) != 0)
        fail("xerbla_ got the name '%s'", heard.routine);
    if (memcmp(space[A], space[C], sizeof space[C]) != 0)
        fail("C changed despite the error");
    heard.calls = 0;
}

/* Applies the changes to p, a copy of the valid product. */
#define EXPECT_ERROR(position, ...) (p = valid, __VA_ARGS__, expect_error(&p, position))

static void spoil_each_argument(product valid)
{
    product p;

    EXPECT_ERROR(1, p.transa = 'X');
    EXPECT_ERROR(1, p.transa = (char)('N' + 128));
    EXPECT_ERROR(2, p.transb = 'R');
    EXPECT_ERROR(2, p.transb = 0);
    EXPECT_ERROR(3, p.m = -1);
    EXPECT_ERROR(4, p.n = -1);
    EXPECT_ERROR(5, p.k = -1);
    EXPECT_ERROR(8, p.ld[A]--);
    EXPECT_ERROR(10, p.ld[B]--);
    EXPECT_ERROR(13, p.ld[C]--);
    EXPECT_ERROR(8, p.ld[A] = -8);
    EXPECT_ERROR(3, p.m = p.n = -2);
    EXPECT_ERROR(4, p.m = 0, p.n = -1);
    EXPECT_ERROR(13, p.m = 0, p.ld[C] = 0);
    EXPECT_ERROR(10, p.alpha[RE] = 0, p.ld[B]--);
}

int main(void)
{
    catch_crashes();
    for (int round = 0; round < 2 * ALL_KINDS; round++) {
        const product valid = shape(KINDS[round % ALL_KINDS], 4, 3, 5);

        escaping = false;
        check(valid);
        check_tiny_shapes(round * 8L, 8);
        if (heard.calls)
            fail("xerbla_ was called for valid arguments");
        escaping = round >= ALL_KINDS;
        spoil_each_argument(valid);
    }
    check_large();
    return ok("bad calls are reported as the reference BLAS reports them");
}
