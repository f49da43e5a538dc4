/* Threads are still multiplying, old shapes and new, while the process exits. */
#include "../support/check.h"

#include <stdio.h>
#include <unistd.h>

static void multiply_forever(int thread)
{
    for (long i = 0;; i++) {
        check_tiny_shapes(i % 16, 1);
        check_tiny_shapes(thread * 5000L + i / 8 % 5000, 1);
    }
}

/* The final flush follows every destructor, so a slow one keeps the threads running past them. */
static ssize_t write_slowly(void *cookie, const char *data, size_t size)
{
    (void)cookie;
    (void)data;
    usleep(8000);
    return (ssize_t)size;
}

static void leave(int round)
{
    start_threads(3, multiply_forever);
    fputs("pending", fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_slowly}));
    usleep(round * 700);
}

int main(void)
{
    catch_crashes();
    for (int round = 0; round < 12; round++)
        in_child(leave, round);
    return ok("12 clean exits");
}
