/* Products with one or two long dimensions, on both sides of the threshold. */
#include "../support/check.h"

int main(void)
{
    static const long SIZES[][3] = {{262144, 1, 1}, {512, 512, 1}, {2, 3, 43690},
                                    {64, 64, 64},   {65, 64, 64},  {4099, 7, 9}};

    catch_crashes();
    for (int i = 0; i < COUNT(SIZES); i++)
        for (int turn = 0; turn < 3; turn++)
            for (int kind = (i + turn) % 2; kind < ALL_KINDS; kind += 2)
                check(shape(KINDS[kind], SIZES[i][turn], SIZES[i][(turn + 1) % 3],
                            SIZES[i][(turn + 2) % 3]));
    return ok("dimensions up to 262144");
}
