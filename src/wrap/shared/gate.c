#include "wrap/shared/gate.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "jit/base.h"
#include "policy/clock.h"

enum { PATIENCE_NS = 500 * 1000 * 1000 };

/* Blocking these would kill a host that handles them, as a sandbox does SIGSYS. */
static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGTRAP, SIGSYS};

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

void xs_gate_enter(gate_pass *pass)
{
    sigset_t all;
    sigfillset(&all);
    for (int i = 0; i < XS_COUNT(FAULTS); i++)
        sigdelset(&all, FAULTS[i]);
    pthread_sigmask(SIG_BLOCK, &all, &pass->hosts_mask);
    walkers++;
    for (int attempt = 0; attempt < 4 && forkers > 0 && !is_forking; attempt++) {
        walkers--;
        wait_for_none(&forkers);
        walkers++;
    }
}

void xs_gate_leave(const gate_pass *pass)
{
    walkers--;
    pthread_sigmask(SIG_SETMASK, &pass->hosts_mask, NULL);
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
