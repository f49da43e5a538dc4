/* A softmax of each column, from five primitives. Each follows one pattern: create a shape,
 * dispatch a kernel, fill in its parameters, and call it. */
#include <libxsmm.h>

#define F32 LIBXSMM_DATATYPE_F32

typedef struct {
    libxsmm_meltwfunction_unary greatest, exponential, sum;
    libxsmm_meltwfunction_binary subtract, divide;
} softmax;

/* Dispatch once, and call as often as you like. */
static softmax softmax_for(int m, int n)
{
    const libxsmm_meltw_unary_shape matrix =
        libxsmm_create_meltw_unary_shape(m, n, m, m, F32, F32, F32);
    /* The second input has one value for each column. */
    const libxsmm_meltw_binary_shape with_row =
        libxsmm_create_meltw_binary_shape(m, n, m, 1, m, F32, F32, F32, F32);
    const libxsmm_bitfield down = LIBXSMM_MELTW_FLAG_UNARY_REDUCE_ROWS,
                           broadcast = LIBXSMM_MELTW_FLAG_BINARY_BCAST_ROW_IN_1;
    return (softmax){
        libxsmm_dispatch_meltw_unary(LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_MAX, matrix, down),
        libxsmm_dispatch_meltw_unary(LIBXSMM_MELTW_TYPE_UNARY_EXP, matrix, 0),
        libxsmm_dispatch_meltw_unary(LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_ADD, matrix, down),
        libxsmm_dispatch_meltw_binary(LIBXSMM_MELTW_TYPE_BINARY_SUB, with_row, broadcast),
        libxsmm_dispatch_meltw_binary(LIBXSMM_MELTW_TYPE_BINARY_DIV, with_row, broadcast),
    };
}

static void with_primitives(const softmax *s, float *x, float *y, float *row)
{
    s->greatest(&(libxsmm_meltw_unary_param){.in.primary = x, .out.primary = row});
    s->subtract(
        &(libxsmm_meltw_binary_param){.in0.primary = x, .in1.primary = row, .out.primary = y});
    s->exponential(&(libxsmm_meltw_unary_param){.in.primary = y, .out.primary = y});
    s->sum(&(libxsmm_meltw_unary_param){.in.primary = y, .out.primary = row});
    s->divide(
        &(libxsmm_meltw_binary_param){.in0.primary = y, .in1.primary = row, .out.primary = y});
}

static void with_loops(int m, int n, const float *x, float *y)
{
    for (int j = 0; j < n; j++, x += m, y += m) {
        float greatest = x[0];
        double sum = 0;
        for (int i = 1; i < m; i++)
            greatest = x[i] > greatest ? x[i] : greatest;
        for (int i = 0; i < m; i++)
            sum += y[i] = expf(x[i] - greatest);
        for (int i = 0; i < m; i++)
            y[i] /= (float)sum;
    }
}

/* 0 for anything but a whole number. */
static long size_from(const char *word)
{
    char *end;
    const long size = strtol(word, &end, 10);
    return *end ? 0 : size;
}

int main(int argc, char **argv)
{
    const long m = argc > 1 ? size_from(argv[1]) : 64, n = argc > 2 ? size_from(argv[2]) : m;
    if (argc > 3 || m < 1 || n < 1 || m > 10000 || n > 10000) {
        fputs("usage: eltwise [ROWS [COLUMNS]], each from 1 to 10000\n", stderr);
        return 2;
    }
    const softmax s = softmax_for((int)m, (int)n);
    float *x = calloc(3 * m * n + n, sizeof *x);
    if (!x || !s.greatest || !s.exponential || !s.sum || !s.subtract || !s.divide) {
        fputs("eltwise: out of memory\n", stderr);
        free(x);
        return 1;
    }
    float *y = x + m * n, *expected = y + m * n, *row = expected + m * n;
    for (long i = 0; i < m * n; i++)
        x[i] = 5 * sinf((float)i);

    double ours = INFINITY, loops = INFINITY;
    for (int run = 0; run < 20; run++) {
        const libxsmm_timer_tickint start = libxsmm_timer_tick();
        with_primitives(&s, x, y, row);
        const libxsmm_timer_tickint middle = libxsmm_timer_tick();
        with_loops((int)m, (int)n, x, expected);
        loops = fmin(loops, libxsmm_timer_duration(middle, libxsmm_timer_tick()));
        ours = fmin(ours, libxsmm_timer_duration(start, middle));
    }
    long wrong = 0;
    for (long i = 0; i < m * n; i++)
        wrong += !(fabsf(y[i] - expected[i]) <= 1e-4F * expected[i]);
    printf("softmax of %ld x %ld: %.1f us, loops %.1f us, ratio %.2f, %ld wrong\n", m, n,
           1e6 * ours, 1e6 * loops, loops / ours, wrong);
    free(x);
    return wrong != 0;
}
