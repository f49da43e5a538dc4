/* The names of libxsmmext.so other than GEMM's. */
#include "wrap/entrances.h"
#include "wrap/host/aarch64/trampoline.h"

#define DEFINE(name, ...)               \
    XS_EXPORT void name(ANY_PARAMETERS) \
    {                                   \
        ENTER_BY(xs_entrance_##name);   \
    }

EACH_OTHER_NAME(DEFINE)
