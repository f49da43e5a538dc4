#include "policy/histogram.h"

#include <errno.h>
#include <sched.h>
#include <sys/mman.h>

#include "policy/key.h"

enum { WAYS = 8, ATTEMPTS = 1000 };

histogram *xs_histogram_new(void)
{
    const int error = errno;
    void *h =
        mmap(NULL, sizeof(histogram), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = error;
    return h == MAP_FAILED ? NULL : h;
}

static bool same_problem(const gemm_problem *p, const gemm_problem *q)
{
    return key_of(p).mode == key_of(q).mode && p->m == q->m && p->n == q->n && p->k == q->k &&
           p->lda == q->lda && p->ldb == q->ldb && p->ldc == q->ldc;
}

static void add_record(histogram *h, const shape_record *record)
{
    shape_record *set =
        h->shapes + (hash_of(key_of(&record->problem)) >> 48) % (HISTOGRAM_SHAPES / WAYS) * WAYS;
    shape_record *rarest = set;
    for (shape_record *r = set; r < set + WAYS; r++) {
        if (r->calls && same_problem(&r->problem, &record->problem)) {
            r->calls += record->calls;
            return;
        }
        if (r->calls < rarest->calls)
            rarest = r;
    }
    if (rarest->calls <= record->calls)
        *rarest = *record;
    else
        rarest->calls -= record->calls;
}

void xs_histogram_add(histogram *h, const gemm_call *call)
{
    shape_record record = {call->problem, .site = call->site, .calls = 1};
    memcpy(record.alpha, call->operands.alpha, element_bytes(call->problem.type));
    memcpy(record.beta, call->operands.beta, element_bytes(call->problem.type));
    if (atomic_flag_test_and_set_explicit(&h->busy, memory_order_acquire))
        return;
    add_record(h, &record);
    atomic_flag_clear_explicit(&h->busy, memory_order_release);
}

void xs_histogram_merge(histogram *into, histogram *from)
{
    for (int attempt = 0; atomic_flag_test_and_set(&from->busy); attempt++) {
        if (attempt == ATTEMPTS)
            return;
        sched_yield();
    }
    for (const shape_record *r = from->shapes; r < from->shapes + HISTOGRAM_SHAPES; r++)
        if (r->calls)
            add_record(into, r);
    atomic_flag_clear(&from->busy);
}

shape_record xs_histogram_take_top(histogram *h)
{
    shape_record *top = h->shapes;
    for (shape_record *r = h->shapes; r < h->shapes + HISTOGRAM_SHAPES; r++)
        if (r->calls > top->calls)
            top = r;
    const shape_record taken = *top;
    top->calls = 0;
    return taken;
}
