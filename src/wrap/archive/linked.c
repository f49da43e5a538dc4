/* In the archive the linker has found each routine, and only its width is left to find. */
#include "policy/home.h"
#include "policy/linked_blas.h"
#include "wrap/route.h"

OFFER_HOME(find_linked_sgemm, find_linked_dgemm);

__attribute__((weak)) routine dcopy_, cblas_dcopy;

destination xs_route_find(route *r, const void *site)
{
    (void)site;
    const bool takes_cblas = cblas_dcopy && (!dcopy_ || r->is_cblas);
    if (!r->width)
        r->width = xs_probe_width((dcopy_routine){takes_cblas ? cblas_dcopy : dcopy_, takes_cblas});
    return (destination){r->gemm, r->width};
}
