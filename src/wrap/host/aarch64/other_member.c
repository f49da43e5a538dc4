/* As archive/gemm_member.c, for the other names. */
#include "wrap/entrances.h"
#include "wrap/host/aarch64/trampoline.h"

#ifndef NAME
#define NAME dgemv_
#endif

#define DECLARE_GEMM(name, ...) routine name;
EACH_NAME(DECLARE_GEMM)

/* The compiler drops one of these. Only a strong reference takes a routine from a static BLAS. */
routine PREFIXED(__real_, NAME);
__attribute__((weakref("__real_" QUOTED(NAME)))) static routine optional;

/* Writes only once, so that threads share the line. */
static void fill_route(route *r, routine *address)
{
    if (r->gemm != address)
        r->gemm = address;
}

/* The BLAS may lack a batch routine, and then its GEMM is needed. */
#define IS_BATCH (__builtin_strstr(QUOTED(NAME), "_batch") != NULL)
#define FILL_GEMM(name, form, type, width, handler, gemm)   \
    if (IS_BATCH && !__builtin_strcmp(#name, QUOTED(NAME))) \
        fill_route(&xs_route_##gemm, gemm);

XS_EXPORT void PREFIXED(__wrap_, NAME)(ANY_PARAMETERS)
{
    EACH_OTHER_NAME(FILL_GEMM)
    fill_route(&PREFIXED(xs_entrance_, NAME).route, IS_BATCH ? optional : PREFIXED(__real_, NAME));
    ENTER_BY(PREFIXED(xs_entrance_, NAME));
}
