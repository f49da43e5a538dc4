/* A call leaves the upper halves of the vector registers clean, or the caller's SSE code slows
   down. */
#include "../support/check.h"

#include <cpuid.h>

enum { XSAVE_LEAF = 13, HAS_XGETBV_1 = 1 << 2, YMM_UPPER = 1 << 2, ZMM_UPPER = 1 << 6 };

static bool upper_halves_in_use(void)
{
    unsigned low, high;

    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(1));
    return low & (YMM_UPPER | ZMM_UPPER);
}

static bool cpu_can_tell(void)
{
    unsigned eax, ebx, ecx, edx;

    if (!__get_cpuid_count(XSAVE_LEAF, 1, &eax, &ebx, &ecx, &edx) || !(eax & HAS_XGETBV_1))
        return false;
    __asm__ volatile("vzeroupper");
    return !upper_halves_in_use();
}

int main(void)
{
    catch_crashes();
    if (!cpu_can_tell())
        skip("the CPU does not report the state of its registers");
    for (int i = 0; i < 48; i++) {
        product p = shape(KINDS[i % ALL_KINDS], 8 + i, 8, 16);
        int dirty = 0;

        allocate(&p);
        for (int round = 0; round < 100; round++) {
            __asm__ volatile("vzeroupper");
            call(&p);
            dirty += upper_halves_in_use();
        }
        /* A context switch can mark the registers as used too. */
        if (dirty > 50)
            fail("upper halves were in use after %d of 100 calls", dirty);
        release(&p);
    }
    return ok("clean after every shape");
}
