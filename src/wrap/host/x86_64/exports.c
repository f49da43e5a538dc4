/* The GEMM entry points of libxsmmext.so, which shortcuts.S leads to. */
#include "wrap/entrances.h"
#include "wrap/entry.h"

#define DEFINE(name, form, type, width) \
    void xs_enter_##name form##_DEFINITION(type, &xs_route_##name, type, width, true)

EACH_NAME(DEFINE)
