#include "policy/workshop.h"

#include <errno.h>
#include <unistd.h>

#include "jit/code_memory.h"
#include "jit/generate.h"
#include "policy/heat.h"
#include "policy/kernel_files.h"
#include "policy/registry.h"
#include "policy/settings.h"

workshop_statistics xs_workshop_statistics;

/* The process whose thread is inside, or 0. */
static atomic_int occupant;
static int hosts_errno;

/* These are too large for the caller's stack. */
static ir_program ir;
static uint8_t bytes[MAX_KERNEL_BYTES];
static code_memory memory;

/* After a fork, the occupant may be a thread that the child does not have. Every step inside leaves
 * a state that the child can go on from, so it just takes over. */
bool xs_workshop_enter(void)
{
    const int self = getpid();
    int last = occupant;
    if (last == self || !atomic_compare_exchange_strong(&occupant, &last, self))
        return false;
    hosts_errno = errno;
    errno = 0;
    return true;
}

void xs_workshop_leave(void)
{
    errno = hosts_errno;
    occupant = 0;
}

int64_t xs_workshop_spare_bytes(void)
{
    return setting(SETTING_MEMORY_LIMIT) - HEAT_BYTES - xs_registry_bytes() - (int64_t)memory.total;
}

gemm_kernel *xs_workshop_build(const gemm_problem *p, const gemm_plan *plan)
{
    workshop_statistics *statistics = &xs_workshop_statistics;
    code_buffer code = {bytes, sizeof bytes};
    if (!xs_generate(p, plan, current_architecture()->target, &ir, &code))
        return NULL;
    if (round_up((int64_t)code.size, getpagesize()) > xs_workshop_spare_bytes()) {
        statistics->is_full = true;
        return NULL;
    }
    void *entry = xs_code_install(&memory, &code);
    statistics->code_bytes = (int64_t)memory.total;
    if (entry)
        xs_kernel_files_write(p, &code, entry);
    statistics->is_refused = memory.method == CODE_REFUSED;
    return (gemm_kernel *)entry;
}

static kernel_counts *counts_for(const gemm_problem *p)
{
    const int64_t volume = gemm_volume(p);
    const int size = (volume > 13 * 13 * 13) + (volume > 23 * 23 * 23) + (volume > 64 * 64 * 64);
    return p->m == 1 || p->n == 1 ? &xs_workshop_statistics.gemv
                                  : &xs_workshop_statistics.gemm[real_bytes(p->type) == 8][size];
}

gemm_kernel *xs_workshop_compile(const gemm_problem *p, line_offsets offsets)
{
    const registry_entry *present = registry_find(key_of(p));
    if (present)
        return kernel_of(present);

    kernel_counts *counts = counts_for(p);
    counts->tried++;
    if (!xs_registry_reserve(xs_workshop_spare_bytes())) {
        xs_workshop_statistics.is_full = true;
        return NULL;
    }
    gemm_plan plan;
    gemm_kernel *kernel = xs_plan(p, offsets, current_architecture()->target, &plan, 1)
                              ? xs_workshop_build(p, &plan)
                              : NULL;
    if (kernel) {
        counts->generated++;
        counts->collided += xs_registry_set(key_of(p), kernel);
    }
    return kernel;
}

void xs_workshop_reset_counts(void)
{
    memset(&xs_workshop_statistics, 0, offsetof(workshop_statistics, code_bytes));
    xs_workshop_statistics.tuned = xs_workshop_statistics.improved = 0;
    xs_workshop_statistics.gain_permille = 0;
}
