/* Transposes a matrix of doubles out of place and in place, and compares the speed with memcpy's.
 */
#include <libxsmm.h>
#include <omp.h>

enum { REPEATS = 5 };

typedef struct {
    double *in, *out;
    int m, n;
} matrices;

static void copy(const matrices *x)
{
    const size_t total = (size_t)x->m * x->n;
#pragma omp parallel
    {
        const size_t threads = omp_get_num_threads(), thread = omp_get_thread_num();
        const size_t first = total * thread / threads, end = total * (thread + 1) / threads;
        memcpy(x->out + first, x->in + first, (end - first) * sizeof(double));
    }
}

static void out_of_place(const matrices *x)
{
    libxsmm_otrans_omp(x->out, x->in, sizeof(double), x->m, x->n, x->m, x->n);
}

static void in_place(const matrices *x)
{
    libxsmm_itrans(x->in, sizeof(double), x->m, x->n, x->m);
}

/* GB/s, of bytes read and bytes written. A small matrix is timed over many calls. */
static double speed_of(void (*operation)(const matrices *), const matrices *x)
{
    const double bytes = 2.0 * sizeof(double) * x->m * x->n;
    const int calls = (int)(1e7 / (bytes + 1e3)) | 1; /* odd, so that in_place leaves a transpose */
    const libxsmm_timer_tickint start = libxsmm_timer_tick();
    for (int i = 0; i < calls; i++)
        operation(x);
    return calls * bytes / libxsmm_timer_duration(start, libxsmm_timer_tick()) / 1e9;
}

/* Each element of the input began as its own index. */
static void check(const double *transposed, int m, int n)
{
    for (size_t i = 0; i < (size_t)m; i++)
        for (size_t j = 0; j < (size_t)n; j++)
            if (transposed[j + i * n] != (double)(i + j * m)) {
                fprintf(stderr, "transpose: element (%zu, %zu) is wrong\n", j, i);
                exit(EXIT_FAILURE);
            }
}

static int size_from(const char *text)
{
    char *end;
    const long size = strtol(text, &end, 10);
    return *end || size < 1 || size > INT32_MAX ? 0 : (int)size;
}

int main(int argc, char **argv)
{
    const int m = argc > 1 ? size_from(argv[1]) : 8000, n = argc > 2 ? size_from(argv[2]) : m;
    if (argc > 3 || !m || !n) {
        fputs("usage: transpose [ROWS [COLUMNS]]\n", stderr);
        return 2;
    }
    const size_t total = (size_t)m * n;
    double *both = total < SIZE_MAX / 16 ? libxsmm_malloc(2 * total * sizeof(double)) : NULL;
    if (!both) {
        fputs("transpose: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    const matrices x = {both, both + total, m, n};
#pragma omp parallel for
    for (size_t i = 0; i < total; i++)
        x.in[i] = x.out[i] = (double)i;

    double copied = 0, transposed = 0, swapped = 0;
    for (int i = 0; i < REPEATS; i++) {
        copied = fmax(copied, speed_of(copy, &x));
        transposed = fmax(transposed, speed_of(out_of_place, &x));
    }
    check(x.out, m, n);
    printf("out of place: %d x %d, threads=%d, %.1f GB/s, memcpy %.1f GB/s, ratio %.2f\n", m, n,
           omp_get_max_threads(), transposed, copied, transposed / copied);

    if (m == n) {
        for (int i = 0; i < (REPEATS | 1); i++)
            swapped = fmax(swapped, speed_of(in_place, &x));
        check(x.in, m, n);
        printf("in place: %d x %d, threads=1, %.1f GB/s\n", m, n, swapped);
    }
    libxsmm_free(both);
    return EXIT_SUCCESS;
}
