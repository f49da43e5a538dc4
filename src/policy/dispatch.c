#include "policy/dispatch.h"

#include "jit/blocked.h"
#include "policy/heat.h"
#include "policy/report.h"
#include "policy/tuner.h"
#include "policy/workshop.h"

/* On average, one call in this many is looked at. */
enum { HIT_INTERVAL = 512, GENERIC_INTERVAL = 16 };

static tally *start_thread(void)
{
    if (!current_architecture()) {
        xs_settings_start();
        xs_report_start();
    }
    const target *target = current_architecture()->target;
    tally *t = xs_tally_claim();
    t->generic = target->generic;
    t->refusal = !setting(SETTING_GEMM_WRAP) ? PATH_DISABLED
                 : target->lower             ? PATH_LARGE
                                             : PATH_TARGET;
    const int64_t largest = t->refusal == PATH_LARGE ? setting(SETTING_THRESHOLD) : -1;
    t->largest = report_level() >= HISTOGRAM_LEVEL ? INT64_MAX : largest;
    return t;
}

static void record(const gemm_call *call, tally *t)
{
    if (!t->shapes)
        t->shapes = xs_histogram_new();
    if (t->shapes && !invalid_argument(&call->problem))
        xs_histogram_add(t->shapes, call);
}

static bool can_compile(const gemm_problem *p)
{
    return fits_key(p) && gemm_volume(p) && p->alpha != SCALAR_ZERO &&
           !xs_workshop_statistics.is_full && !xs_workshop_statistics.is_refused;
}

/* The next two are fits to measurements on Ice Lake. Loops cap a kernel's size. */
static int64_t cycles_to_compile(const gemm_problem *p)
{
    const int64_t vectors = divide_up(p->m * element_bytes(p->type), 32);
    return 6000 + 40 * min_of(vectors * p->n * (p->k + 2), 300);
}

static int64_t cycles_saved_per_call(const gemm_problem *p)
{
    return 70 + p->m / 2 + p->m * p->n / 16 + gemm_volume(p) / 192;
}

/* A shape has earned a kernel once its calls so far would have paid for it. */
static bool has_earned_kernel(const gemm_problem *p, uint64_t hash)
{
    int64_t needed = setting(SETTING_JIT_AFTER), heat = 1;
    if (needed == UNSET) {
        needed = cycles_to_compile(p);
        heat = min_of(GENERIC_INTERVAL * cycles_saved_per_call(p), needed);
    }
    const uint32_t before = xs_heat_add(hash, heat);
    return before >= needed && before != HEAT_SPENT;
}

static gemm_kernel *sample_generic(const gemm_call *call, tally *t)
{
    const gemm_problem *p = &call->problem;
    const uint64_t hash = hash_of(key_of(p));
    if (setting(SETTING_JIT_AFTER) == UNSET)
        set_count(&t->generic_credit, xs_tally_random(t, 2 * GENERIC_INTERVAL));
    if (!can_compile(p) || !has_earned_kernel(p, hash) || !xs_workshop_enter())
        return NULL;
    gemm_kernel *kernel = xs_workshop_compile(p, line_offsets_of(&call->operands));
    xs_heat_set(hash, kernel ? 0 : HEAT_SPENT);
    xs_workshop_leave();
    return kernel;
}

/* Returns whether a sample is due. The histogram needs every call, so it gets no credit. */
static bool renew_credit(const gemm_call *call, tally *t)
{
    if (report_level() >= HISTOGRAM_LEVEL) {
        record(call, t);
        return xs_tally_random(t, HIT_INTERVAL) == 0;
    }
    if (count_of(&t->credit) > 0)
        return false;
    set_count(&t->credit, 1 + xs_tally_random(t, 2 * HIT_INTERVAL));
    count_up(&t->calls[PATH_JIT], count_of(&t->credit));
    return true;
}

call_path xs_dispatch_slowly(const gemm_call *call)
{
    const gemm_problem *p = &call->problem;
    const gemm_operands *x = &call->operands;
    tally *t = xs_tally == &xs_no_tally ? start_thread() : xs_tally;
    const bool is_sample = renew_credit(call, t);
    const call_path path = path_for(p, t);
    if (path != PATH_JIT)
        return path;

    const registry_entry *entry = fits_key(p) ? registry_find(key_of(p)) : NULL;
    if (entry && is_sample && setting(SETTING_AUTOTUNE))
        xs_tuner_sample(call, HIT_INTERVAL);
    gemm_kernel *kernel = entry                       ? kernel_of(entry)
                          : spend(&t->generic_credit) ? NULL
                                                      : sample_generic(call, t);
    count_up(&t->calls[kernel ? PATH_JIT : PATH_GENERIC], 1);
    if (kernel)
        kernel(x->a, x->b, x->c, x->alpha, x->beta);
    else
        t->generic->of[p->type](p, x);
    return PATH_JIT;
}

void xs_dispatch_alone(const gemm_call *call)
{
    count_up(&xs_tally->calls[PATH_GENERIC], 1);
    xs_gemm_blocked(current_architecture()->target->generic, &call->problem, &call->operands);
}
