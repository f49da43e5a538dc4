/* No byte before or after an operand is read or written: each lies against an inaccessible page,
   for every pair of sizes up to 17 and some up to 64. */
#include "../support/check.h"
#include "../support/pages.h"

#define ROOM (32 * PAGE)

static char *rooms[OPERANDS];

static void check_at_both_ends(product p, int scalars)
{
    p.alpha[RE] = scalars % 3 == 2 ? -2 : 1;
    p.beta[RE] = scalars % 3;
    for (int at_end = 0; at_end < 2; at_end++) {
        for (int operand = A; operand <= C; operand++)
            p.data[operand] = rooms[operand] + (at_end ? ROOM - extent(&p, operand) : 0);
        fill_all(&p);
        call_and_verify(&p);
    }
}

static void sweep(int kind)
{
    static const int SIZES[16] = {1, 2, 7, 23, 24, 25, 31, 32, 33, 40, 47, 48, 49, 56, 63, 64};

    for (int scalars = 0; scalars < 3; scalars++)
        for (int m = 1; m <= 17; m++)
            for (int n = 1; n <= 17; n++)
                check_at_both_ends(shape(KINDS[kind], m, n, 1 + (m + n + 6 * scalars) % 17),
                                   scalars);
    for (int i = 0; i < 16; i++)
        for (int j = i % 4; j < 16; j += 4)
            check_at_both_ends(
                shape(KINDS[kind], SIZES[i], SIZES[j], SIZES[(i + 3 * j + kind) % 16]), i + j);
}

int main(void)
{
    catch_crashes();
    for (int operand = A; operand <= C; operand++) {
        rooms[operand] = reserve(3 * ROOM) + ROOM;
        make_accessible(rooms[operand], ROOM);
    }
    /* Each kind has its own process, so that a full registry cannot hide a kernel. */
    for (int kind = 0; kind < ALL_KINDS; kind++)
        in_child(sweep, kind);
    return ok("no access beyond either end");
}
