/* Serves as a program and as a plugin. */
#include "../support/check.h"
#include "../support/pages.h"

static int errors;

void BLAS(xerbla_)(const char *name, const blas_int *position, size_t name_length)
{
    (void)name;
    (void)position;
    (void)name_length;
    errors++;
}

static void expect_errors(int count)
{
    if (errors != count)
        fail("xerbla was called %d times, not %d", errors, count);
    errors = 0;
}

static void check_rejected(product p, int field, long change)
{
    long *const fields[] = {&p.m, &p.n, &p.k, &p.ld[A], &p.ld[B], &p.ld[C]};

    allocate(&p);
    check_in_place(&p);
    *fields[field] += change;
    call(&p);
    expect_errors(1);
    release(&p);
}

static void check_accepted(product p, long change)
{
    for (int operand = A; operand <= C; operand++) {
        product wide = p;

        wide.ld[operand] += change;
        allocate_sparse(&wide, false);
        check_in_place(&wide);
    }
    p.m = p.ld[A] = p.ld[C] = p.m + change;
    p.n = 0;
    call(&p);
    expect_errors(0);
}

void work(void)
{
    catch_crashes();
    check_tiny_shapes(0, 64);
    check_mix();
    expect_errors(0);
    for (const char *type = "dszc"; *type; type++) {
        product p = shape((char[]){*type, 'N', 'N'}, 4, 2, 2);

        for (p.interface = FORTRAN; p.interface < INTERFACES; p.interface++) {
            for (int field = 0; field < 6; field++)
                check_rejected(p, field, -(1L << 32));
            check_rejected(p, 0, 1L << 32); /* m exceeds ldc. */
            check_accepted(p, 1L << 31);
            check_accepted(p, 1L << 32);
        }
    }
}

int main(void)
{
    work();
    return ok("done");
}
