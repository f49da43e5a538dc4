/* The names that libxsmmext.so exports. */
#include "wrap/entry.h"
#include "wrap/names.h"
#include "wrap/shared/destination.h"

#define DEFINE(name, form, type, width)                                                      \
    static route route_##name = {width, NULL, type, #name, xs_destination_find};             \
    __attribute__((visibility("default"), aligned(CACHE_LINE))) void name form##_DEFINITION( \
        &route_##name, type, width)

EACH_NAME(DEFINE)

#define ADDRESS_OF_ROUTE(name, ...) &route_##name,

__attribute__((constructor)) static void find_linked_blas(void)
{
    route *const routes[] = {EACH_NAME(ADDRESS_OF_ROUTE)};
    /* A failed search is slow, and a library that lacks one type is found later all the same. */
    for (int family = 0; family < XS_COUNT(routes); family += TYPE_COUNT)
        for (int i = family; i < family + TYPE_COUNT && xs_destination_prepare(routes[i]); i++)
            continue;
}
