#include "fate.h"

#include "policy/selection.h"

/* It is for the library to complain of a bad setting or table. */
bool library_takes(const gemm_problem *p)
{
    const int64_t id = min_of(xs_architecture_detect()->id, setting(SETTING_TARGET));
    xs_tuning_start(LOAD_QUIETLY);
    return setting(SETTING_GEMM_WRAP) && xs_architecture_at_most((int)id)->target->lower &&
           is_ours(p);
}
