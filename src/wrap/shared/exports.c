/* The routes and entry points of libxsmmext.so, which shortcuts.S leads to. */
#include "policy/ledger.h"
#include "wrap/entry.h"
#include "wrap/names.h"
#include "wrap/shared/destination.h"
#include "wrap/shared/layout.h"

#define CHECK_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #offset)
CHECK_OFFSET(registry_entry, mode, ENTRY_MODE);
CHECK_OFFSET(registry_entry, sizes, ENTRY_SIZES);
CHECK_OFFSET(registry_entry, strides, ENTRY_STRIDES);
CHECK_OFFSET(registry_entry, kernel, ENTRY_KERNEL);
CHECK_OFFSET(registry_table, mask, TABLE_MASK);
CHECK_OFFSET(registry_table, entries, TABLE_ENTRIES);
CHECK_OFFSET(tally, credit, TALLY_CREDIT);
CHECK_OFFSET(tally, largest, TALLY_LARGEST);
CHECK_OFFSET(tally, refusal, TALLY_REFUSAL);
CHECK_OFFSET(tally, ledger, TALLY_LEDGER);
CHECK_OFFSET(ledger, passes[0].entry, PASS_ENTRY);
CHECK_OFFSET(ledger, passes[0].credit, PASS_CREDIT);
CHECK_OFFSET(tally, calls, TALLY_CALLS);
CHECK_OFFSET(route, width, ROUTE_WIDTH);
CHECK_OFFSET(route, gemm, ROUTE_GEMM);
_Static_assert(sizeof(registry_entry) == 1 << ENTRY_SHIFT, "ENTRY_SHIFT");
_Static_assert(sizeof(pass) == 1 << ENTRY_SHIFT && (PASSES - 1) * sizeof(pass) == PASS_MASK,
               "PASS_MASK");
_Static_assert(WIDTH_32 == NARROW_WIDTH, "NARROW_WIDTH");
_Static_assert((NARROW_SITES - 1) * 4 == SITE_MASK, "SITE_MASK");

#define DEFINE(name, form, type, width)                                    \
    route xs_route_##name = {width, .symbol = #name, xs_destination_find}; \
    DEFINE_FIND_BLAS(find_##name, form, &xs_route_##name)                  \
    void xs_enter_##name form##_DEFINITION(type, &xs_route_##name, type, width, true, find_##name)

EACH_NAME(DEFINE)

#define ADDRESS_OF_ROUTE(name, ...) &xs_route_##name,

__attribute__((constructor)) static void find_linked_blas(void)
{
    route *const routes[] = {EACH_NAME(ADDRESS_OF_ROUTE) NULL};
    /* A failed search is slow, and a library that lacks one type is found later all the same. */
    for (int family = 0; routes[family]; family += TYPE_COUNT)
        for (int i = family; i < family + TYPE_COUNT && xs_destination_prepare(routes[i]); i++)
            continue;
}
