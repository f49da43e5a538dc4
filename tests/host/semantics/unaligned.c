/* A shape first seen with aligned operands then gets them at every multiple of four bytes. */
#include "../support/check.h"

int main(void)
{
    static _Alignas(64) char space[OPERANDS][32 * 32 * 16 + 64];

    catch_crashes();
    for (int kind = 0; kind < ALL_KINDS; kind++)
        for (int m = 8; m <= 32; m *= 2)
            for (int offset = 0; offset < 64; offset += 4) {
                product p = shape(KINDS[kind], m, 8, 16);

                p.beta[RE] = m != 16;
                for (int operand = A; operand <= C; operand++)
                    p.data[operand] = space[operand] + offset * (2 * operand + 1) % 64;
                check_in_place(&p);
            }
    return ok("offsets 0 to 60");
}
