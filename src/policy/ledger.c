#include "policy/ledger.h"

#include <sched.h>

#include "jit/memory.h"

enum { MOST_CREDIT = 1024, CLOSING_ATTEMPTS = 1000 };

/* A sample this many times the mean was interrupted, and must not stand for other calls. */
enum { OUTLIER = 8 };

ledger *xs_ledger_of(tally *t)
{
    if (!t->ledger)
        t->ledger = map_zeros(sizeof(ledger), 0);
    return t->ledger;
}

static void book_hits(ledger *l, const pass *p, int64_t hits)
{
    l->passed += hits;
    l->ns[PATH_JIT] += hits * p->ns_per_call;
    /* The record may have given way to another shape's. */
    const gemm_key key = key_of(&p->record->problem);
    if (p->record->path == PATH_JIT && key.mode == p->entry->mode && key.sizes == p->entry->sizes &&
        key.strides == p->entry->strides) {
        p->record->calls += hits;
        p->record->ns += hits * p->ns_per_call;
    }
}

static void refund(ledger *l, pass *p)
{
    const int64_t unused = count_of(&p->credit);
    set_count(&p->credit, 0);
    if (unused)
        book_hits(l, p, -unused);
}

/* Credit grows with the calls so far, so that the first, cold ones stand only for themselves. */
static int renew(tally *t, shape_record *booked, const registry_entry *entry, int64_t ns)
{
    pass *p = &t->ledger->passes[(uintptr_t)entry / sizeof *entry % PASSES];
    const bool ran_out = p->entry == entry && count_of(&p->credit) == 0;
    refund(t->ledger, p);
    const int64_t most = min_of(booked->calls / 2, MOST_CREDIT);
    const int64_t credit = xs_tally_random(t, MOST_CREDIT) * most / MOST_CREDIT;
    p->entry = entry;
    p->record = booked;
    p->ns_per_call = min_of(ns, OUTLIER * divide_up(booked->ns, max_of(booked->calls, 1)));
    book_hits(t->ledger, p, credit);
    set_count(&p->credit, credit);
    return ran_out ? (int)most / 2 : 0;
}

int xs_ledger_book(tally *t, const shape_record *record, const registry_entry *entry)
{
    ledger *l = t->ledger;
    if (atomic_flag_test_and_set_explicit(&l->is_taken, memory_order_acquire))
        return 0;
    l->ns[record->path] += record->ns;
    shape_record *booked = xs_histogram_add(&l->shapes, record);
    const int hits = entry ? renew(t, booked, entry, record->ns) : 0;
    atomic_flag_clear_explicit(&l->is_taken, memory_order_release);
    return hits;
}

const ledger *xs_ledger_close(tally *t)
{
    ledger *l = t->ledger;
    for (int attempt = 0; l && atomic_flag_test_and_set(&l->is_taken); attempt++) {
        if (attempt == CLOSING_ATTEMPTS)
            return NULL;
        sched_yield();
    }
    for (int i = 0; l && i < PASSES; i++)
        if (l->passes[i].entry)
            refund(l, &l->passes[i]);
    return l;
}
