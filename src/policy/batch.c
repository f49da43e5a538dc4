#include "policy/batch.h"

#include "policy/dispatch.h"

/* Asking for more lines at once would only stall; the hardware follows on from these. */
enum { PREFETCHED_BYTES = 256, PAGE = 4096 };

static gemm_operands operands_of(const gemm_group *g, int64_t i)
{
    gemm_operands x = g->call.operands;
    const int64_t bytes = i * element_bytes(g->call.problem.type);
    x.a = g->has_arrays ? ((const void *const *)x.a)[i] : (const char *)x.a + bytes * g->stride_a;
    x.b = g->has_arrays ? ((const void *const *)x.b)[i] : (const char *)x.b + bytes * g->stride_b;
    x.c = g->has_arrays ? ((void *const *)x.c)[i] : (char *)x.c + bytes * g->stride_c;
    return x;
}

/* The start of each page, since the hardware does not cross from one to the next. */
static void prefetch(const char *first, int64_t bytes)
{
    for (int64_t page = 0; page < bytes; page += PAGE - (int64_t)((uintptr_t)(first + page) % PAGE))
        for (int64_t at = page; at < min_of(bytes, page + PREFETCHED_BYTES); at += CACHE_LINE)
            __builtin_prefetch(first + at, 0, 2);
}

static void run_on_kernel(const gemm_group *g, int64_t first, gemm_kernel *kernel, int64_t *done)
{
    const gemm_problem *p = &g->call.problem;
    const int element = element_bytes(p->type);
    gemm_operands next = operands_of(g, first);
    for (*done = first; *done < g->count && !overwrites_a_factor(ROUTINE_gemm, &next); ++*done) {
        const gemm_operands x = next;
        if (*done + 1 < g->count) {
            next = operands_of(g, *done + 1);
            prefetch(next.a, p->m * p->k * element);
            prefetch(next.b, p->k * p->n * element);
            prefetch(next.c, p->m * p->n * element);
        }
        kernel(x.a, x.b, x.c, x.alpha, x.beta);
    }
}

/* Returns what became of the call. */
static call_path run_one(const gemm_call *call)
{
    const call_path due = path_for(call, xs_tally);
    xs_multiply(call);
    if (due == PATH_JIT)
        return entry_for(&call->problem) ? PATH_JIT : PATH_GENERIC;
    return call->find_blas(call->route, call->site).gemm ? due : PATH_GENERIC;
}

void xs_run_group(const gemm_group *g)
{
    gemm_call call = g->call;
    tally *t = xs_dispatch_start();
    for (int64_t done = 0; done < g->count;) {
        const registry_entry *entry = is_watching() ? NULL : entry_for(&call.problem);
        const int64_t first = done;
        if (entry)
            run_on_kernel(g, first, kernel_of(entry), &done);
        count_up(&t->calls[PATH_JIT], done - first);
        count_up(routine_count(t, ROUTINE_gemm_batch, PATH_JIT), done - first);
        if (done < g->count) {
            call.operands = operands_of(g, done++);
            count_up(routine_count(t, ROUTINE_gemm_batch, run_one(&call)), 1);
        }
    }
}
