/* Dispatches and calls a kernel, as libCEED does. */
#include <libxsmm.h>

int main(void)
{
    double a[] = {1, 2, 3, 4}, b[] = {5, 6}, c[] = {100, 200};
    const libxsmm_datatype type = LIBXSMM_DATATYPE_F64;
    const libxsmm_gemmfunction kernel =
        libxsmm_dispatch_gemm(libxsmm_create_gemm_shape(2, 1, 2, 2, 2, 2, type, type, type, type),
                              LIBXSMM_GEMM_FLAG_NONE, LIBXSMM_GEMM_PREFETCH_NONE);

    kernel(&(libxsmm_gemm_param){.a.primary = a, .b.primary = b, .c.primary = c});
    if (c[0] != 123 || c[1] != 234)
        return EXIT_FAILURE;
    puts("ok: C");
    return EXIT_SUCCESS;
}
