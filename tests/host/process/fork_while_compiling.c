/* The program forks while other threads meet new shapes. Children inherit no held lock, and the
   kernels they compile do not overwrite the parent's. */
#include "../support/check.h"

#include <stdatomic.h>
#include <unistd.h>

static atomic_long next_shape, allowed_shapes;
static atomic_bool stopping;

static void meet_new_shapes(int thread)
{
    (void)thread;
    while (!stopping)
        if (next_shape < allowed_shapes)
            check_tiny_shapes(next_shape++, 1);
        else
            usleep(50);
}

static void run_child(int round)
{
    check_tiny_shapes(20000 + round * 20, 20);
    check_tiny_shapes(next_shape > 20 ? next_shape - 20 : 0, 20);
    if (round % 10 == 0)
        check_large();
    _exit(0);
}

int main(void)
{
    catch_crashes();
    start_threads(3, meet_new_shapes);
    for (int round = 0; round < 80; round++) {
        allowed_shapes += 50;
        usleep(60 + round * 3);
        in_child(run_child, round);
    }
    stopping = true;
    join_threads();
    check_tiny_shapes(0, next_shape);
    return ok("80 forks");
}
