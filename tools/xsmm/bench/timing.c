#include "timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "memory.h"
#include "policy/clock.h"

/* The library has tuned a busy shape's kernel by the end of its warm-up. */
static const int64_t WARM_UP_NS[SIDES] = {[SIDE_BLAS] = 1000000, [SIDE_OURS] = 30000000};

enum { SAMPLE_NS = 300000 };

/* A call's output is the next one's input, and must not drift to where speeds differ: to denormals,
 * zeros or infinities. So its factor alternates with its reciprocal, and a triangle is so near to
 * plus or minus the identity that its powers stay tame. */
typedef struct {
    operand_sets sets;
    fortran_arguments arguments[2];
    int64_t passes; /* so far */
    operand_id output;
    bool is_roundtrip;
} workload;

static void prepare(workload *w, const contest *c, const blas_call *call)
{
    *w = (workload){allocate_sets(call, c->batch), .output = output_of(call->routine),
                    .is_roundtrip = c->is_roundtrip};
    for (int64_t set = 0; set < c->batch; set++) {
        const matrix a = operand_in(&w->sets, call, OPERAND_A, set);
        if (a.structure == TRIANGULAR)
            make_dominant(&a, -1, 0x1p-24);
    }
    blas_call inverse = *call;
    double *factor = w->output == OPERAND_C ? &inverse.beta : &inverse.alpha;
    *factor = *factor == 0 ? 0 : 1 / *factor;
    translate(call, &w->arguments[0]);
    translate(&inverse, &w->arguments[1]);
}

static void call_on_copies(const workload *w, fortran_routine *routine, fortran_arguments *f,
                           char *const operands[OPERANDS])
{
    char *blocks[OPERANDS], *copies[OPERANDS];
    for (operand_id id = 0; id < OPERANDS; id++) {
        const int64_t bytes = w->sets.bytes[id];
        blocks[id] = allocated(malloc(bytes + CACHE_LINE));
        /* A copy keeps the alignment that the offset asked for. */
        copies[id] = blocks[id] + ((uintptr_t)operands[id] - (uintptr_t)blocks[id]) % CACHE_LINE;
        memcpy(copies[id], operands[id], bytes);
    }
    call_fortran(routine, f, copies);
    memcpy(operands[w->output], copies[w->output], w->sets.bytes[w->output]);
    for (operand_id id = 0; id < OPERANDS; id++)
        free(blocks[id]);
}

/* A pass calls the routine once on each set. Returns the nanoseconds of all. */
static int64_t time_passes(workload *w, fortran_routine *routine, int64_t passes)
{
    const operand_sets sets = w->sets;
    const int64_t end = w->passes + passes, start_ns = now_ns();
    for (int64_t pass = w->passes; pass < end; pass++) {
        fortran_arguments *f = &w->arguments[pass & 1];
        for (int64_t set = 0; set < sets.count; set++) {
            char *const operands[OPERANDS] = {
                sets.first[OPERAND_A] + set * sets.bytes[OPERAND_A],
                sets.first[OPERAND_B] + set * sets.bytes[OPERAND_B],
                sets.first[OPERAND_C] + set * sets.bytes[OPERAND_C],
            };
            if (XS_UNLIKELY(w->is_roundtrip))
                call_on_copies(w, routine, f, operands);
            else
                call_fortran(routine, f, operands);
        }
    }
    w->passes = end;
    return max_of(now_ns() - start_ns, 1);
}

/* Returns the number of passes that fill a sample. */
static int64_t warm_up(workload *w, fortran_routine *routine, int64_t duration_ns)
{
    int64_t passes = 1, most = 1;
    for (int64_t spent = 0; spent < duration_ns;) {
        const int64_t ns = time_passes(w, routine, passes);
        spent += ns;
        /* An interruption must not shorten the samples. */
        most = max_of(most, divide_up(passes * SAMPLE_NS, ns));
        passes = min_of(most, 16 * passes);
    }
    return most;
}

static int ascending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median_of(double values[], int64_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void time_call(const contest *c, const blas_call *call, double ns[SIDES])
{
    const bool is_intercepted = c->routines[SIDE_OURS] != c->routines[SIDE_BLAS];
    double *samples = allocated(calloc(SIDES * c->samples, sizeof *samples));
    int64_t passes[SIDES];
    workload w;
    prepare(&w, c, call);
    for (side s = 0; s < SIDES; s++)
        passes[s] = warm_up(&w, c->routines[s], WARM_UP_NS[is_intercepted ? s : SIDE_BLAS]);
    for (int64_t i = 0; i < c->samples; i++)
        for (side s = 0; s < SIDES; s++)
            samples[s * c->samples + i] =
                (double)time_passes(&w, c->routines[s], passes[s]) / (double)(passes[s] * c->batch);
    for (side s = 0; s < SIDES; s++)
        ns[s] = median_of(samples + s * c->samples, c->samples);
    free(samples);
    free(w.sets.block);
}

/* Each addition waits for the one before, and takes one cycle on every x86. */
double cycles_per_ns(void)
{
    enum { TRIALS = 8, ROUNDS = 1000, ADDITIONS = 100 };
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const int64_t start_ns = now_ns();
        uint64_t sum = start_ns;
        for (int round = 0; round < ROUNDS; round++)
            __asm__ volatile(".rept %c1\n add %0, %0\n .endr" : "+r"(sum) : "i"(ADDITIONS));
        best = fmax(best, ROUNDS * ADDITIONS / (double)(now_ns() - start_ns));
    }
    return best;
}
