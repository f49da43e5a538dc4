#include "policy/selection.h"

#include "policy/tuning/choose.h"

/* A word holds a whole question and its answer, so threads share the cache without a lock. Calls
 * with a size that does not fit take far longer than a search. */
enum { SIZE_BITS = 14, ANSWER_BITS = 2, SLOT_BITS = 12 };
_Static_assert(ROUTINE_COUNT *TYPE_COUNT <= 1 << (64 - AXES * SIZE_BITS - ANSWER_BITS),
               "a question must fit in a word");
static _Atomic uint64_t answers[1 << SLOT_BITS];

/* `count` is positive, so no question matches an empty slot. */
static candidate choose(const tuning_section *section, routine_id id, const gemm_problem *p,
                        int64_t count)
{
    const int64_t sizes[AXES] = {p->m, p->n, p->k, count};
    if ((p->m | p->n | p->k | count) >> SIZE_BITS)
        return xs_table_choose(current_table(), section, p, count);
    uint64_t question = id * TYPE_COUNT + p->type;
    for (grid_axis axis = 0; axis < AXES; axis++)
        question = question << SIZE_BITS | sizes[axis];
    _Atomic uint64_t *slot = &answers[question * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS)];
    uint64_t word = atomic_load_explicit(slot, memory_order_relaxed);
    if (word >> ANSWER_BITS != question) {
        word = question << ANSWER_BITS | xs_table_choose(current_table(), section, p, count);
        atomic_store_explicit(slot, word, memory_order_relaxed);
    }
    return word % (1 << ANSWER_BITS);
}

/* The default threshold is part of the built-in rule, but one that the user gave binds a table. */
static int64_t cap(void)
{
    return is_given(SETTING_THRESHOLD) ? setting(SETTING_THRESHOLD) : INT64_MAX;
}

bool xs_is_ours_by_table(const gemm_problem *p)
{
    const tuning_section *section = section_for(current_table(), p->routine, p);
    if (!section->count)
        return is_ours_by_default(p);
    return gemm_volume(p) <= cap() && choose(section, p->routine, p, 1) == CANDIDATE_OURS;
}

/* Our loop shares its kernels with GEMM. If it took a product that GEMM forwards, a later GEMM
 * would find that kernel, and who computes a call would depend on the calls before it. */
bool xs_is_our_batch(const gemm_problem *p, int64_t count)
{
    const tuning_table *table = current_table();
    const tuning_section *section = table ? section_for(table, ROUTINE_gemm_batch, p) : NULL;
    if (!is_ours(p))
        return false;
    return section && section->count
               ? choose(section, ROUTINE_gemm_batch, p, max_of(count, 1)) == CANDIDATE_OURS
               : gemm_volume(p) <= LARGEST_BATCH / max_of(count, 1);
}

int64_t xs_largest_gemm(void)
{
    const int64_t tuned = current_table() ? xs_table_largest_gemm(current_table()) : 0;
    return max_of(setting(SETTING_THRESHOLD), min_of(tuned, cap()));
}
