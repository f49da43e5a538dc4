#include "policy/tuning/choose.h"

/* The order in which candidates stand in for one that cannot run. */
static const candidate LAST_RESORT[CANDIDATES] = {CANDIDATE_VENDOR, CANDIDATE_OURS};

/* Of equally near rows, that with the earlier candidate wins. */
static candidate nearest(const tuning_row rows[], int32_t count, const int64_t sizes[AXES])
{
    int64_t logarithms[AXES], best = INT64_MAX;
    for (grid_axis axis = 0; axis < AXES; axis++)
        logarithms[axis] = xs_logarithm((uint32_t)min_of(sizes[axis], UINT32_MAX));
    for (const tuning_row *row = rows; row < rows + count; row++) {
        int64_t distance = 0;
        for (grid_axis axis = 0; axis < AXES; axis++) {
            const int64_t difference = row->logarithms[axis] - logarithms[axis];
            distance += difference * difference;
        }
        best = min_of(best, distance * CANDIDATES + row->candidate);
    }
    return best % CANDIDATES;
}

/* The vendor counts as able: where there is no BLAS, its calls come back to us. */
static bool can_run(candidate c, const tuning_section *section, const gemm_problem *p,
                    const int64_t sizes[AXES])
{
    bool is_in_reach = gemm_volume(p) <= LARGEST_TUNED_VOLUME;
    for (grid_axis axis = 0; axis < AXES; axis++)
        is_in_reach &= sizes[axis] <= (int64_t)REACH * section->largest[axis];
    return c == CANDIDATE_VENDOR || is_in_reach;
}

candidate xs_table_choose(const tuning_table *table, const tuning_section *section,
                          const gemm_problem *p, int64_t count)
{
    const int64_t sizes[AXES] = {p->m, p->n, p->k, count};
    candidate c = nearest(table->rows + section->first, section->count, sizes);
    for (int i = 0; i < CANDIDATES && !can_run(c, section, p, sizes); i++)
        c = LAST_RESORT[i];
    return c;
}

int64_t xs_table_largest_gemm(const tuning_table *table)
{
    int64_t largest = 0;
    for (scalar_type type = 0; type < TYPE_COUNT; type++)
        for (result_form form = 0; form < FORMS_OF_RESULT; form++) {
            const tuning_section *section = &table->sections[ROUTINE_gemm][type][form];
            int64_t volume = section->has_ours;
            for (grid_axis axis = AXIS_M; axis <= AXIS_K; axis++)
                volume = min_of(volume * REACH * section->largest[axis], LARGEST_TUNED_VOLUME);
            largest = max_of(largest, volume);
        }
    return largest;
}
