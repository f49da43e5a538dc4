/* An ordinary BLAS user that makes and checks the calls that its arguments describe:
     dNT:M,N,K,CALLS  that many Fortran calls of one product
     shapes:COUNT     that many tiny shapes, two calls each
     invalid          one dgemm_ with a negative size
     mix              12 small and 12 large calls, of every type and interface
     fork, thread     the next step runs in a child process, or in four threads at once
     secure           skips the test unless the loader treats the program as privileged */
#include "check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

static char **steps;
static int errors;

void BLAS(xerbla_)(const char *name, const blas_int *position, size_t name_length)
{
    if (name_length < 5 || strncmp(name, "DGEMM", 5) != 0 || (int)*position != 3)
        fail("xerbla heard of argument %d of %.5s", (int)*position, name);
    errors++;
}

static void call_invalid(void)
{
    product p = cube('d', 4);

    p.m = -1;
    call(&p);
    if (errors-- != 1)
        fail("xerbla was not called exactly once");
}

/* Reads the number after the separator at *text. */
static long next_number(char **text)
{
    return strtol(*text + 1, text, 10);
}

static void repeat_product(const char *kind, char *numbers)
{
    const long m = next_number(&numbers), n = next_number(&numbers), k = next_number(&numbers);
    product p = shape(kind, m, n, k);

    allocate(&p);
    for (long left = next_number(&numbers); left > 1; left--)
        call(&p);
    fill(&p, C);
    call_and_verify(&p);
    release(&p);
}

static void run_step(int index)
{
    const char *step = steps[index];
    char *numbers = strchr(step, ':');

    if (!strcmp(step, "invalid"))
        call_invalid();
    else if (!strcmp(step, "mix"))
        check_mix();
    else if (!numbers)
        fail("unknown step %s", step);
    else if (!strncmp(step, "shapes", 6))
        check_tiny_shapes(0, next_number(&numbers));
    else
        repeat_product(step, numbers);
}

static int current_step;

static void run_current_step(int thread)
{
    (void)thread;
    run_step(current_step);
}

int main(int argc, char **argv)
{
    steps = argv;
    for (current_step = 1; current_step < argc; current_step++) {
        if (!strcmp(steps[current_step], "fork")) {
            in_child(run_step, ++current_step);
        } else if (!strcmp(steps[current_step], "thread")) {
            current_step++;
            start_threads(4, run_current_step);
            join_threads();
        } else if (strcmp(steps[current_step], "secure") != 0) {
            run_step(current_step);
        } else if (!getauxval(AT_SECURE)) {
            skip("the setgid bit has no effect here");
        }
    }
    return ok("done");
}
