/* In the archive the linker has found each routine, and only its width is left to find. */
#include "policy/home.h"
#include "policy/linked_blas.h"
#include "wrap/route.h"

OFFER_HOME(find_linked_sgemm, find_linked_dgemm);

__attribute__((weak)) routine dcopy_, cblas_dcopy;

destination xs_route_find(route *r, const void *site)
{
    (void)site;
    if (!r->width)
        r->width = xs_probe_width(dcopy_for(r->is_cblas, dcopy_, cblas_dcopy));
    return (destination){r->gemm, r->width};
}
