#include "operator.h"

#include <libxsmm.h>

enum { LARGEST_TUNED = 16, TRIAL_POINTS = 1 << 16, TRIALS = 9 };

typedef struct {
    const char *name;
    void (*run)(const operands *o, int block);
    int block; /* elements that go through each step together */
} variant;

static libxsmm_dmmfunction dispatch(int m, int n, int k, int flags)
{
    const libxsmm_dmmfunction kernel =
        libxsmm_dmmdispatch(m, n, k, NULL, NULL, NULL, NULL, NULL, &flags, NULL);
    assert(kernel);
    return kernel;
}

/* The first axis of a whole block is one product. The elements that are left over go singly. */
static void by_elements(const operands *o, int block)
{
    const int lx = o->lx, plane = lx * lx, points = plane * lx;
    const libxsmm_dmmfunction first_of_block =
        dispatch(lx, plane * block, lx, LIBXSMM_GEMM_FLAG_BETA_0);
    const libxsmm_dmmfunction first_of_one = dispatch(lx, plane, lx, LIBXSMM_GEMM_FLAG_BETA_0);
    const libxsmm_dmmfunction second = dispatch(lx, lx, lx, LIBXSMM_GEMM_FLAG_TRANS_B);
    const libxsmm_dmmfunction third = dispatch(plane, lx, lx, LIBXSMM_GEMM_FLAG_TRANS_B);
    double *r = o->work, *s = r + block * points, *t = s + block * points;

    for (size_t e = 0; e < o->elements; e += block) {
        double *result = o->result + e * points;
        if (o->elements - e < (size_t)block)
            block = 1;
        for (int at = 0; at < block * points; at += points)
            weigh(o, e * points + at, 0, points, r + at, s + at, t + at);
        (block == 1 ? first_of_one : first_of_block)(o->dxt, r, result);
        for (int at = 0; at < block * points; at += plane)
            second(s + at, o->dyt, result + at);
        for (int at = 0; at < block * points; at += points)
            third(t + at, o->dzt, result + at);
    }
}

/* A plane is multiplied while the next one is fetched, and less has to stay in the cache. */
static void by_planes(const operands *o, int block)
{
    const int lx = o->lx, plane = lx * lx, points = plane * lx;
    const libxsmm_dmmfunction first = dispatch(lx, lx, lx, LIBXSMM_GEMM_FLAG_BETA_0);
    const libxsmm_dmmfunction second = dispatch(lx, lx, lx, LIBXSMM_GEMM_FLAG_TRANS_B);
    const libxsmm_dmmfunction third = dispatch(plane, lx, lx, LIBXSMM_GEMM_FLAG_TRANS_B);
    double *r = o->work, *s = r + plane, *t = s + plane;
    LIBXSMM_UNUSED(block);

    for (size_t e = 0; e < o->elements; e++) {
        double *result = o->result + e * points;
        for (int at = 0; at < points; at += plane) {
            weigh(o, e * points + at, at, plane, r, s, t + at);
            first(o->dxt, r, result + at);
            second(s, o->dyt, result + at);
        }
        third(t, o->dzt, result);
    }
}

/* The first is the general one. */
static const variant VARIANTS[] = {
    {"planes", by_planes, 1},
    {"element", by_elements, 1},
    {"2-elements", by_elements, 2},
    {"4-elements", by_elements, 4},
    {"8-elements", by_elements, LARGEST_BLOCK},
};
enum { VARIANT_COUNT = sizeof VARIANTS / sizeof *VARIANTS };

const char *apply_variant(const operands *o, size_t index)
{
    if (index >= VARIANT_COUNT)
        return NULL;
    VARIANTS[index].run(o, VARIANTS[index].block);
    return VARIANTS[index].name;
}

/* The trials run on the first of the caller's elements, whose result is overwritten afterwards. */
static const variant *fastest(operands trial)
{
    const size_t enough = TRIAL_POINTS / (trial.lx * trial.lx * trial.lx);
    const variant *winner = VARIANTS;
    double least = HUGE_VAL;

    trial.elements = LIBXSMM_MIN(trial.elements, enough);
    for (int round = 0; round < TRIALS; round++)
        for (const variant *v = VARIANTS; v < VARIANTS + VARIANT_COUNT; v++) {
            const libxsmm_timer_tickint start = libxsmm_timer_tick();
            v->run(&trial, v->block);
            const double seconds = libxsmm_timer_duration(start, libxsmm_timer_tick());
            if (seconds < least) {
                least = seconds;
                winner = v;
            }
        }
    return winner;
}

const char *apply_with_kernels(const operands *o)
{
    static const variant *_Atomic winners[LARGEST_TUNED + 1];
    const variant *v = o->lx > LARGEST_TUNED ? VARIANTS : winners[o->lx];

    if (!v)
        winners[o->lx] = v = fastest(*o);
    v->run(o, v->block);
    return v->name;
}
