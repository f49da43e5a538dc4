/* static ALPHA BETA [NSTATIC [denied]]: uses the 5x25x5 single-precision kernel of a static build
   through libxsmmext.so, and with NSTATIC in every other way too. */
#include "../support/blas.h"
#include "../support/harness.h"
#include "../support/pages.h"

#include <errno.h>
#include <libxsmm.h>
#include <linux/seccomp.h>
#include <sys/mman.h>

enum { M = 5, N = 25, K = 5, PADDED = M + 1 };

/* As Fortran calls it without the module. */
void libxsmm_smm_5_25_5_(const float *, const float *, float *);

static float a[M * K], b[K * N], c[M * N], expected[PADDED * N], alpha, beta;

static void reset(void)
{
    for (int i = 0; i < M * N; i++)
        c[i] = 1.0F / (float)(i + 3);
}

static void fill(void)
{
    for (int i = 0; i < M * K; i++)
        a[i] = 1.0F / (float)(i + 7);
    reset();
    for (int i = 0; i < M * N; i++) {
        b[i] = -c[i];
        expected[i / M * PADDED + i % M] = c[i];
    }
}

/* With padding, the product has no static kernel. */
static void compute_expected(void)
{
    libxsmm_sgemm("N", "N", &(int){M}, &(int){N}, &(int){K}, &alpha, a, NULL, b, NULL, &beta,
                  expected, &(int){PADDED});
}

static void check(const char *way)
{
    for (int j = 0; j < N; j++)
        if (memcmp(c + j * M, expected + j * PADDED, M * sizeof *c) != 0)
            fail("%s: other bits in column %d", way, j);
    reset();
}

static void check_dispatch(void)
{
    const libxsmm_datatype f32 = LIBXSMM_DATATYPE_F32;
    const libxsmm_smmfunction first =
        libxsmm_smmdispatch(M, N, K, NULL, NULL, NULL, &alpha, &beta, NULL, NULL);
    const libxsmm_gemmfunction second =
        libxsmm_dispatch_gemm(libxsmm_create_gemm_shape(M, N, K, M, K, M, f32, f32, f32, f32),
                              beta == 0 ? LIBXSMM_GEMM_FLAG_BETA_0 : 0, 0);
    first(a, b, c);
    check("1.x dispatch");
    second(&(libxsmm_gemm_param){.a.primary = a, .b.primary = b, .c.primary = c});
    check("2.0 dispatch");
}

int main(int argc, char **argv)
{
    if (argc > 4)
        restrict_protection(PROT_EXEC, SECCOMP_RET_ERRNO | EACCES);
    alpha = strtof(argv[1], NULL);
    beta = strtof(argv[2], NULL);
    fill();
    if (argc > 3)
        compute_expected(); /* so that sgemm_ is not the first to start the thread */
    sgemm_("N", "N", &(int){M}, &(int){N}, &(int){K}, &alpha, a, &(int){M}, b, &(int){K}, &beta, c,
           &(int){M}, 1, 1);
    if (argc == 3)
        return ok("one call");
    check("sgemm_");
    for (int call = 0; call < 2; call++) {
        libxsmm_smm_5_25_5_(a, b, c);
        check("by name");
    }
    if (alpha == 1)
        check_dispatch();
    libxsmm_registry_info info;
    if (libxsmm_get_registry_info(&info) || info.nstatic != strtoul(argv[3], NULL, 10))
        fail("nstatic is %zu", info.nstatic);
    return ok("the same bits in every way");
}
