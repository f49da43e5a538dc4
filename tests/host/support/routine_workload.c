/* Calls each routine around GEMM as often as its argument says, and then, once each: a float CBLAS
   routine by rows, a large gemv, and batches of five small and two large products. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { LD = 40, LARGE = 600, PAGE = 4096, APART = 2 * PAGE / sizeof(double) };
enum { ROW_MAJOR = 101, NO_TRANS = 111, UPPER = 121, NON_UNIT = 131, LEFT = 141 };

#define I(value) \
    &(int)       \
    {            \
        value    \
    }
#define D(value) \
    &(double)    \
    {            \
        value    \
    }

typedef void fortran_routine(const char *first, ...);
fortran_routine dgemv_, dsymv_, dsymm_, dsyrk_, dsyr2k_, dtrmm_, dtrsm_;
__attribute__((weak)) fortran_routine dgemm_batch_strided_;
void cblas_strsm(int, int, int, int, int, int, int, float, const float *, int, float *, int);

static double a[LARGE * LARGE], lower[LD * LD], c[LARGE * LARGE];

/* Whoever reads the upper half of `lower` spreads NaN. Its diagonal makes it ill-conditioned. */
static void fill(void)
{
    for (int i = 0; i < LD * LD; i++) {
        a[i] = sin(i + 1);
        lower[i] = i % LD < i / LD ? NAN : i % LD == i / LD ? 0.01 * a[i] : a[i];
    }
}

static double *fresh_c(void)
{
    for (int i = 0; i < LD * LD; i++)
        c[i] = a[LD * LD - 1 - i];
    return c;
}

/* Whoever reads between the elements faults. */
static double *scattered_vector(int length)
{
    double *x =
        mmap(NULL, length * APART * sizeof *x, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    for (int i = 0; i < length; i++)
        mprotect(x + i * APART, PAGE, PROT_READ | PROT_WRITE);
    return x;
}

static void call_each(double *y)
{
    dgemv_("T", I(7), I(3), D(2), a, I(LD), a, I(2), D(1), y, I(-APART));
    dsymv_("L", I(6), D(1), lower, I(LD), a, I(-1), D(0), fresh_c(), I(1));
    dsymm_("R", "L", I(5), I(4), D(1), lower, I(LD), a, I(9), D(3), fresh_c(), I(8));
    dsyrk_("U", "N", I(6), I(2), D(1), a, I(LD), D(1), fresh_c(), I(7));
    dsyr2k_("L", "T", I(3), I(5), D(1), a, I(LD), a + 1, I(6), D(0), fresh_c(), I(4));
    dtrmm_("R", "L", "T", "U", I(2), I(9), D(1), lower, I(LD), fresh_c(), I(3));
    dtrsm_("L", "L", "N", "N", I(30), I(4), D(2), lower, I(LD), fresh_c(), I(LD));
}

static void call_batch(int size, int count)
{
    dgemm_batch_strided_("N", "N", I(size), I(size), I(size), D(1), a, I(size), I(0), a, I(size),
                         I(0), D(0), c, I(size), I(size * size), I(count));
}

int main(int argc, char **argv)
{
    double *y = scattered_vector(3);
    float triangle[] = {3, 1, NAN, 7}, solution[] = {1, 2, 3, 4, 5, 6};

    fill();
    for (long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1; rounds > 0; rounds--)
        call_each(y);
    cblas_strsm(ROW_MAJOR, LEFT, UPPER, NO_TRANS, NON_UNIT, 2, 3, 2, triangle, 2, solution, 3);
    dgemv_("N", I(LARGE), I(LARGE), D(1), a, I(LARGE), a, I(1), D(0), c, I(1));
    call_batch(4, 5);
    call_batch(65, 2);
    puts("ok: done");
    return 0;
}
