/* Calls leave errno, dlerror, the rand sequence and signal dispositions alone, and leak no
   descriptors. */
#include "../support/check.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNALS = 32 };

typedef struct {
    sighandler_t handlers[SIGNALS];
    char random_state[128];
    int open_files;
} process_state;

/* The C library keeps the state of rand and random here. */
static char random_state[128];

static process_state current_state(void)
{
    process_state state = {.open_files = 0};
    struct sigaction action;

    for (int number = 1; number < SIGNALS; number++)
        if (!sigaction(number, NULL, &action))
            state.handlers[number] = action.sa_handler;
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        state.open_files += fcntl(descriptor, F_GETFD) >= 0;
    memcpy(state.random_state, random_state, sizeof random_state);
    return state;
}

static void multiply_watching_errno(void)
{
    for (int i = 0; i < 2000; i++) {
        product p = i % 500 == 1 ? cube("dszc"[i / 500], 65) : tiny_shape(i);

        p.interface = i % INTERFACES;
        allocate(&p);
        errno = EDOM;
        call(&p);
        if (errno != EDOM)
            fail("errno became %d", errno);
        release(&p);
    }
}

int main(void)
{
    if (errno)
        fail("errno is %d when main starts", errno);
    if (dlerror())
        fail("dlerror is set when main starts");
    catch_crashes();
    initstate(12345, random_state, sizeof random_state);

    const process_state before = current_state();

    dlopen("./absent.so", RTLD_NOW);
    multiply_watching_errno();

    const process_state after = current_state();
    const char *error = dlerror();

    if (memcmp(before.random_state, after.random_state, sizeof random_state) != 0)
        fail("the rand sequence moved");
    if (after.open_files > before.open_files)
        fail("%d more descriptors are open", after.open_files - before.open_files);
    if (memcmp(before.handlers, after.handlers, sizeof before.handlers) != 0)
        fail("a signal's handler changed");
    if (!error || !strstr(error, "absent.so"))
        fail("the program's pending dlerror became '%s'", error ? error : "");
    return ok("C library state is unchanged");
}
