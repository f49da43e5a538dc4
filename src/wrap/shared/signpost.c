/* Shows libxsmm the way to this library's settings, registry and report. */
#include "policy/home.h"
#include "wrap/entrances.h"

static blas_routine find_sgemm(route *unused, const void *site)
{
    (void)unused;
    return xs_route_blas(&xs_route_sgemm_, site);
}

static blas_routine find_dgemm(route *unused, const void *site)
{
    (void)unused;
    return xs_route_blas(&xs_route_dgemm_, site);
}

__attribute__((used)) const policy_home xs_interceptor_home = POLICY_HOME(find_sgemm, find_dgemm);

/* C cannot take the distance between two objects at link time. */
__asm__(".pushsection .note.xsmmext, \"a\", %note\n"
        ".balign 4\n"
        ".long 2f - 1f, 4, 0\n"
        "1: .asciz \"" HOME_NOTE_NAME "\"\n"
        "2: .balign 4\n"
        ".long xs_interceptor_home - .\n"
        ".popsection");
