#include "wrap/entrances.h"

#define ROUTE(name, form, width, is_optional)          \
    {                                                  \
        width, .symbol = #name, IS_##form, is_optional \
    }
#define DEFINE_ROUTE(name, form, type, width) \
    route xs_route_##name = ROUTE(name, form, width, false);
#define DEFINE_ENTRANCE(name, form, type, width, handler, gemm, is_optional) \
    entrance xs_entrance_##name = {ROUTE(name, form, width, is_optional),    \
                                   xs_handle_##handler##_##form, type, &xs_route_##gemm};

EACH_NAME(DEFINE_ROUTE)
EACH_OTHER_NAME(DEFINE_ENTRANCE)
