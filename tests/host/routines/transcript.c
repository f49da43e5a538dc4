/* Makes seeded calls of every routine with every option, and prints a digest of each result. All
   arithmetic is exact, so every BLAS prints the same. Lines that start with "error" tell what the
   handlers heard. The variable CALLS names a row of PLANS. */
#include "../support/harness.h"
#include "../support/record_errors.h"
#include "../support/routine_call.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMS = ROUTINES * 2 * OPTION_SETS, ALL_FORMS = FORMS * INTERFACES };

typedef struct {
    const char *name;
    int calls, least, most;
    bool spoils, has_small_stack;
} plan;

static const plan PLANS[] = {
    {"small", 3 * ALL_FORMS, 0, 19, .spoils = false},
    {"invalid", 3 * ALL_FORMS, 0, 5, .spoils = true},
    {"large", FORMS, 65, 280, .spoils = false},
    {"stack", 2 * ALL_FORMS, 1, 64, .has_small_stack = true},
    {"large_stack", FORMS, 33, 140, .has_small_stack = true},
};

static long random_size(const plan *p)
{
    return random_between(0, 7) ? random_between(p->least, p->most) : p->most;
}

/* The reference's cblas_sgemv reports a bad transposition, then goes on with a letter never set. */
static void spoil(routine_call *c)
{
    do
        c->spoiled = random_spoilable(ROUTINE_TABLE[c->routine].arguments, c->interface != FORTRAN);
    while (c->routine == GEMV && !c->is_double && c->interface == CBLAS_COLUMNS && c->spoiled == 2);
}

static routine_call draw_call(const plan *p, int index)
{
    static const double SCALARS[] = {0, 1, 1, -1, 2, -0.5};
    static const long INCREMENTS[] = {1, 1, 1, -1, 2, -3};
    routine_call c = {index % ROUTINES, index % INTERFACES, index / (2 * ROUTINES) % OPTION_SETS,
                      .is_double = index / ROUTINES % 2};

    c.m = random_size(p);
    c.n = random_size(p);
    c.k = random_size(p);
    c.alpha = SCALARS[random_between(0, COUNT(SCALARS) - 1)];
    c.beta = SCALARS[random_between(0, COUNT(SCALARS) - 1)];
    for (int operand = A; operand <= C; operand++) {
        const long least = least_stride(&c, operand);

        c.strides[operand] = least ? least + random_between(0, 2)
                                   : INCREMENTS[random_between(0, COUNT(INCREMENTS) - 1)];
    }
    if (p->spoils)
        spoil(&c);
    return c;
}

/* A's diagonal has powers of 2, so that a solve can undo a product exactly. */
static void *new_operand(const routine_call *c, int operand)
{
    const long count = element_count(c, operand);
    void *data = calloc(count + 1, sizeof(double));

    if (!data)
        fail("out of memory");
    for (long i = 0; i < count; i++)
        set_element(c, data, i, (double)random_between(-3, 3));
    for (long i = 0; i < count && operand == A; i += c->strides[A] + 1)
        set_element(c, data, i, i % 3 ? 2 : -1);
    return data;
}

/* Zeros of either sign count alike. */
static unsigned long digest(const routine_call *c)
{
    unsigned long sum = 0, bits;

    for (int operand = A; operand <= C; operand++)
        for (long i = 0, count = element_count(c, operand); i < count; i++) {
            memcpy(&bits, &(double){get_element(c, c->data[operand], i) + 0.0}, sizeof bits);
            sum = (sum ^ bits ^ sum >> 29) * 0x9e3779b97f4a7c15U;
        }
    return sum;
}

static void *make_call(void *call)
{
    routine_call product = *(routine_call *)call;

    product.routine = TRMM;
    product.alpha = 1;
    if (((routine_call *)call)->routine == TRSM && !product.spoiled)
        call_routine(&product);
    call_routine(call);
    return NULL;
}

static void call_on_small_stack(routine_call *c)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, 16 << 10))
        skip("16 KB is below this system's minimum");
    pthread_attr_setguardsize(&attributes, 4 << 20); /* No frame can jump over this. */
    if (pthread_create(&thread, &attributes, make_call, c))
        fail("no thread could be created");
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void print_call(const routine_call *c)
{
    printf("%c%s interface=%d options=%d %ldx%ldx%ld strides=%ld,%ld,%ld alpha=%g beta=%g: ",
           "sd"[c->is_double], ROUTINE_TABLE[c->routine].name, c->interface, c->options, c->m, c->n,
           c->k, c->strides[A], c->strides[B], c->strides[C], c->alpha, c->beta);
    fflush(stdout);
}

/* Twice, since a shape's first call takes another path than later ones. */
static void transcribe(const plan *p, routine_call *c)
{
    print_call(c);
    errors.count = 0;
    for (int operand = A; operand <= C; operand++)
        c->data[operand] = new_operand(c, operand);
    for (int i = 0; i < (p->most <= 64 ? 2 : 1); i++) {
        if (p->has_small_stack)
            call_on_small_stack(c);
        else
            make_call(c);
    }
    printf("%lx, %d errors\n", digest(c), errors.count);
    if (errors.count)
        printf("error %d %d %s\n", c->spoiled, errors.position, errors.name);
    for (int operand = A; operand <= C; operand++)
        free(c->data[operand]);
}

void work(void)
{
    const char *name = getenv("CALLS");

    for (const plan *p = PLANS; p < PLANS + COUNT(PLANS); p++)
        for (int i = 0; name && !strcmp(name, p->name) && i < p->calls; i++) {
            routine_call c = draw_call(p, i);

            transcribe(p, &c);
        }
    fflush(stdout);
}

int main(void)
{
    work();
    return ok("done");
}
