/* A plugin that forwards products under a timer, while another thread opens and closes a library.
   The timer's handler multiplies too, or jumps away if HANDLER_JUMPS is set. */
#include "../support/blas.h"
#include "../support/harness.h"
#include "../support/mock_blas.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum { SIGNALS = 2000 };

static atomic_int signals;
static bool handler_jumps;
static sigjmp_buf landing;

/* The mock only counts a product of this size, so most of the time goes on the way there. */
static void multiply(void)
{
    const int n = 2048;
    const double one = 1, a = 1;
    double c = 0;

    dgemm_("N", "N", &n, &n, &n, &one, &a, &n, &a, &n, &one, &c, &n, 1, 1);
}

static void on_timer(int number)
{
    (void)number;
    signals++;
    if (handler_jumps)
        siglongjmp(landing, 1);
    multiply();
}

static void multiply_until_signal(int round)
{
    if (sigsetjmp(landing, 1))
        return;
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20 + round % 50}, NULL);
    while (signals == round)
        multiply();
}

/* The last round follows the last signal, and would meet any lock that was left taken. */
static void open_and_close(int thread)
{
    (void)thread;
    for (bool is_last = false; !is_last; usleep(500)) {
        is_last = signals == SIGNALS;

        void *library = dlopen(getenv("MOCK_TWO"), RTLD_NOW);

        if (!library)
            fail("%s", dlerror());
        dlclose(library);
    }
}

void work(void)
{
    sigset_t timer;

    handler_jumps = getenv("HANDLER_JUMPS");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer}, NULL);
    sigemptyset(&timer);
    sigaddset(&timer, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &timer, NULL);
    start_threads(1, open_and_close);
    pthread_sigmask(SIG_UNBLOCK, &timer, NULL);
    for (int round = 0; round < SIGNALS; round++)
        multiply_until_signal(round);
    join_threads();
    if (!mock_calls()->large)
        fail("nothing reached the BLAS");
}
