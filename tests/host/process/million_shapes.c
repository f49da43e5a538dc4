/* A million distinct calls, each made once, cost at most 128 MB and 2000 mappings. */
#include "../support/check.h"

#include <stdio.h>
#include <sys/resource.h>

static long peak_megabytes(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss >> 10;
}

static long mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    long count = 0;

    if (!maps)
        fail("cannot open a file any more");
    for (int letter; (letter = getc(maps)) != EOF;)
        count += letter == '\n';
    fclose(maps);
    return count;
}

static void flood(long stride)
{
    static double space[OPERANDS][64 * 16];

    for (int sizes = 0; sizes < 16 * 16 * 16; sizes++)
        for (int kind = 0; kind < REAL_KINDS; kind++) {
            product p = shape(KINDS[kind], 1 + sizes % 16, 1 + sizes / 16 % 16, 1 + sizes / 256);

            for (int operand = A; operand <= C; operand++) {
                p.ld[operand] = stride;
                p.data[operand] = (char *)space[operand];
            }
            call(&p);
        }
}

int main(void)
{
    const long megabytes_before = peak_megabytes(), mappings_before = mappings();

    catch_crashes();
    for (long stride = 16; stride < 48; stride++) {
        flood(stride);
        if (peak_megabytes() - megabytes_before > 128)
            fail("memory grew by %ld MB", peak_megabytes() - megabytes_before);
        if (mappings() - mappings_before > 2000)
            fail("%ld mappings were added", mappings() - mappings_before);
    }
    check_tiny_shapes(0, 2000);
    check_mix();
    return ok("memory and mappings stayed bounded");
}
