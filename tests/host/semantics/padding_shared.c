/* Another thread owns the row just below C and counts in it; none of its updates may be undone. */
#include "../support/check.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static product shared;
static atomic_bool stopping;

static void multiply(int thread)
{
    (void)thread;
    while (!stopping)
        call(&shared);
}

static void count_below(const char *kind, int m, double beta)
{
    static double space[OPERANDS][32 * 4];

    shared = shape(kind, m, 4, 4);
    shared.ld[C] = 32;
    shared.beta[RE] = beta;
    for (int operand = A; operand <= C; operand++)
        shared.data[operand] = memset(space[operand], 0, sizeof space[operand]);
    stopping = false;
    start_threads(1, multiply);
    for (int count = 0; count < 100; count++) {
        for (int column = 0; column < shared.n; column++) {
            if (get(&shared, C, m, column, RE) != count)
                fail("an update below a C of %d rows was lost", m);
            set(&shared, C, m, column, count + 1);
        }
        usleep(20);
    }
    stopping = true;
    join_threads();
}

int main(void)
{
    static const int HEIGHTS[] = {1, 3, 5, 7, 13};

    catch_crashes();
    for (int i = 0; i < COUNT(HEIGHTS); i++) {
        count_below("dNN", HEIGHTS[i], i % 2);
        count_below("sNN", HEIGHTS[i], i % 2);
    }
    return ok("no update was lost");
}
