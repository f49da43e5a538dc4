#include "wrap/shared/fork_gate.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "policy/clock.h"

enum { PATIENCE_NS = 500 * 1000 * 1000 };

static atomic_int walkers, forkers;

/* The host's own fork handlers may multiply, and must not wait for their own fork. */
static _Thread_local int is_forking __attribute__((tls_model("initial-exec")));

static void wait_for_none(const atomic_int *count)
{
    if (*count <= 0)
        return;
    for (const int64_t deadline = now_ns() + PATIENCE_NS; *count > 0 && now_ns() < deadline;)
        sched_yield();
}

void xs_fork_gate_enter(void)
{
    walkers++;
    for (int attempt = 0; attempt < 4 && forkers > 0 && !is_forking; attempt++) {
        walkers--;
        wait_for_none(&forkers);
        walkers++;
    }
}

void xs_fork_gate_leave(void)
{
    walkers--;
}

static void close_gate(void)
{
    is_forking = 1;
    forkers++;
    wait_for_none(&walkers);
}

static void open_in_parent(void)
{
    forkers--;
    is_forking = 0;
}

static void open_in_child(void)
{
    walkers = forkers = is_forking = 0;
}

__attribute__((constructor)) static void install_gate(void)
{
    pthread_atfork(close_gate, open_in_parent, open_in_child);
}
