#include "table.h"

#include <string.h>

static phrase shape_cell(const timed_shape *shape)
{
    return shape_phrase(&shape->call);
}

static phrase layout_cell(const timed_shape *shape)
{
    return layout_phrase(&shape->call);
}

static const char *scalar_sign(const char *scalar)
{
    return strlen(scalar) == 1 ? scalar : "*";
}

static phrase scalars_cell(const timed_shape *shape)
{
    return phrase_of("%s,%s", scalar_sign(shape->call.alpha), scalar_sign(shape->call.beta));
}

static phrase calls_cell(const timed_shape *shape)
{
    return count_phrase(shape->calls);
}

static phrase time_cell(const timed_shape *shape)
{
    return time_phrase(shape->seconds);
}

static phrase speed_cell(const timed_shape *shape)
{
    const gemm_call *const call = &shape->call;
    const bool is_complex = *call->routine == 'c' || *call->routine == 'z';
    const double flops = (is_complex ? 8.0 : 2.0) * call->m * call->n * call->k * shape->calls;

    return shape->seconds > 0 ? phrase_of("%.1f", flops / shape->seconds / 1e9) : phrase_of("-");
}

static phrase path_cell(const timed_shape *shape)
{
    return path_phrase(&shape->call);
}

static phrase caller_cell(const timed_shape *shape)
{
    return phrase_of("%s", *shape->caller ? basename(shape->caller) : "?");
}

const column COLUMNS[] = {
    {"Shape (MxNxK)", shape_cell}, {"Leading", layout_cell},  {"Scalars", scalars_cell},
    {"Calls", calls_cell, true},   {"Time", time_cell, true}, {"GFLOP/s", speed_cell, true},
    {"Path", path_cell},           {"Caller", caller_cell},
};
