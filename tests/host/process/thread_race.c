/* Threads released together make a fresh process's first calls, on shared and private shapes. */
#include "../support/check.h"

#include <pthread.h>
#include <unistd.h>

enum { THREADS = 8, SHAPES = 100, FIRST_PRIVATE_SHAPE = 1000 };

static pthread_barrier_t gate;

static void multiply(int thread)
{
    pthread_barrier_wait(&gate);
    if (thread == 0)
        check_large();
    for (long i = 0; i < SHAPES; i++) {
        check_tiny_shapes(i, 1);
        check_tiny_shapes(FIRST_PRIVATE_SHAPE + thread * SHAPES + i, 1);
        if (i % 10 == 0) {
            pthread_barrier_wait(&gate);
            usleep(10);
        }
    }
    check_tiny_shapes(FIRST_PRIVATE_SHAPE, 2 * SHAPES);
}

static void race(int threads)
{
    pthread_barrier_init(&gate, NULL, threads);
    start_threads(threads, multiply);
    join_threads();
}

int main(void)
{
    catch_crashes();
    for (int round = 0; round < 7; round++)
        in_child(race, THREADS);
    return ok("7 processes of 8 threads");
}
