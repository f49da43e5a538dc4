#include "policy/dispatch.h"

#include "jit/blocked.h"
#include "policy/heat.h"
#include "policy/report.h"
#include "policy/tuner.h"
#include "policy/workshop.h"

/* On average, one call in this many is looked at. */
enum { HIT_INTERVAL = 512, GENERIC_INTERVAL = 16 };

/* In cycles: what a kernel costs to make, and saves in each call for its start and its size. */
enum { COMPILE_CYCLES = 16000, SAVED_CYCLES = 50, VOLUME_PER_SAVED_CYCLE = 128 };

tally *xs_dispatch_start(void)
{
    if (!current_architecture()) {
        xs_settings_start();
        xs_report_start();
    }
    return xs_tally_claim();
}

void xs_dispatch_record(const gemm_call *call, tally *t)
{
    if (!t->shapes)
        t->shapes = xs_histogram_new();
    if (t->shapes && !invalid_argument(&call->problem))
        xs_histogram_add(t->shapes, call);
}

/* A shape has earned a kernel once its calls so far would have paid for it. */
static bool has_earned_kernel(const gemm_problem *p, uint64_t hash, tally *t)
{
    int64_t needed = setting(SETTING_JIT_AFTER), heat = 1;
    if (needed == UNSET) {
        set_count(&t->generic_credit, xs_tally_random(t, 2 * GENERIC_INTERVAL));
        needed = COMPILE_CYCLES;
        heat = GENERIC_INTERVAL *
               (SAVED_CYCLES + min_of(gemm_volume(p) / VOLUME_PER_SAVED_CYCLE, needed));
    }
    const uint32_t before = xs_heat_add(hash, heat);
    return before >= needed && before != HEAT_SPENT;
}

XS_NOINLINE static gemm_kernel *sample_generic(const gemm_problem *p, tally *t)
{
    const uint64_t hash = hash_of(key_of(p));
    if (!fits_key(p) || !gemm_volume(p) || p->alpha == SCALAR_ZERO ||
        xs_workshop_statistics.is_full || xs_workshop_statistics.is_refused ||
        !has_earned_kernel(p, hash, t) || !xs_workshop_enter())
        return NULL;
    gemm_kernel *kernel = xs_workshop_compile(p);
    xs_heat_set(hash, kernel ? 0 : HEAT_SPENT);
    xs_workshop_leave();
    return kernel;
}

/* Without credit every hit comes here, as the histogram needs. */
XS_NOINLINE static void sample_hit(const gemm_call *call, tally *t)
{
    const bool sees_all = report_level() >= HISTOGRAM_LEVEL;
    const int credit = sees_all ? 0 : xs_tally_random(t, 2 * HIT_INTERVAL);
    count_up(&t->calls[PATH_JIT], credit + 1);
    set_count(&t->credit, credit);
    if (setting(SETTING_AUTOTUNE) && (!sees_all || xs_tally_random(t, HIT_INTERVAL) == 0))
        xs_tuner_sample(call, HIT_INTERVAL);
}

void xs_dispatch_ours(const gemm_call *call, tally *t)
{
    const gemm_problem *p = &call->problem;
    const gemm_operands *x = &call->operands;
    const registry_entry *entry = fits_key(p) ? registry_find(key_of(p)) : NULL;
    gemm_kernel *kernel = entry                       ? kernel_of(entry)
                          : spend(&t->generic_credit) ? NULL
                                                      : sample_generic(p, t);
    if (kernel) {
        if (!spend(&t->credit))
            sample_hit(call, t);
        kernel(x->a, x->b, x->c, x->alpha, x->beta);
    } else {
        count_up(&t->calls[PATH_GENERIC], 1);
        current_architecture()->target->generic->of[p->type](p, x);
    }
}

void xs_dispatch_alone(const gemm_call *call)
{
    count_up(&xs_tally->calls[PATH_GENERIC], 1);
    xs_gemm_blocked(current_architecture()->target->generic, &call->problem, &call->operands);
}
