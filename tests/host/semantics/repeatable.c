/* Inexact inputs give the same bits on call 1 and call 100000, at any alignment, from threads
   racing to make the first call, and after many other shapes. */
#include "../support/check.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPES = 32, THREADS = 4, ROOM = 40 * 40 * 8 };

static char results[THREADS][SHAPES][ROOM];
static pthread_barrier_t gate;

static void compute(int index, int offset, int calls, char *result)
{
    static const double BETAS[] = {1, 0, 0.3};
    _Alignas(64) char space[OPERANDS][ROOM + 64];
    product p = shape(KINDS[index % REAL_KINDS], 3 + index, 2 + index % 11, 9 + index % 29);
    unsigned seed = index;

    p.alpha[RE] = index & 8 ? 0.7 : 1;
    p.beta[RE] = BETAS[index % COUNT(BETAS)];
    for (int operand = A; operand <= C; operand++) {
        p.data[operand] = space[operand] + element_size(&p) * offset * (2 * operand + 1) % 64;
        for (long i = 0; i < rows(&p, operand) * columns(&p, operand); i++)
            set(&p, operand, i, 0, rand_r(&seed) / 1e9 - 1);
    }
    memcpy(result, p.data[C], extent(&p, C));
    while (calls-- > 0) {
        memcpy(p.data[C], result, extent(&p, C));
        call(&p);
    }
    memcpy(result, p.data[C], extent(&p, C));
}

static void expect_same_bits(int index, int offset, int calls, const char *when)
{
    char result[ROOM] = {0};

    compute(index, offset, calls, result);
    if (memcmp(result, results[0][index], ROOM) != 0)
        fail("different bits %s", when);
}

static void race(int thread)
{
    for (int index = 1; index < SHAPES; index++) {
        pthread_barrier_wait(&gate);
        compute(index, 0, 1, results[thread][index]);
    }
}

int main(void)
{
    catch_crashes();
    compute(0, 0, 1, results[0][0]);
    for (int calls = 1; calls <= 100000; calls *= 10)
        expect_same_bits(0, 0, calls, "on a later call");

    pthread_barrier_init(&gate, NULL, THREADS);
    start_threads(THREADS, race);
    join_threads();
    for (int index = 1; index < SHAPES; index++) {
        for (int thread = 1; thread < THREADS; thread++)
            if (memcmp(results[thread][index], results[0][index], ROOM) != 0)
                fail("threads disagree on shape %d", index);
        expect_same_bits(index, 0, 1000, "on a later call");
        for (int offset = 1; offset < 16; offset++)
            expect_same_bits(index, offset, 1, "at another alignment");
    }

    check_tiny_shapes(0, 20000);
    for (int index = 0; index < SHAPES; index++)
        expect_same_bits(index, 0, 1, "after 20000 other shapes");
    return ok("bit-identical throughout");
}
