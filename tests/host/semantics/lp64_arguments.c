/* With a 32-bit-integer BLAS nothing beside an argument matters: each one in turn ends at an
   inaccessible page, and CBLAS integers carry junk in the upper half of their slots. */
#include "../support/check.h"
#include "../support/pages.h"

#include <string.h>

enum { TRANSA, TRANSB, M, N, K, LDA, LDB, LDC, ALPHA, BETA, ARGUMENTS };

typedef void wide_cblas_dgemm(long, long, long, long, long, long, double, void *, long, void *,
                              long, double, void *, long);

static void check_at_edge(product p, int moved, char *edge)
{
    int size[] = {(int)p.m, -1};
    double one;
    void *v[ARGUMENTS] = {&p.transa, &p.transb, size, size, size, size, size, size, &one, &one};
    const size_t bytes = moved < M ? 1 : moved < ALPHA ? sizeof(int) : element_size(&p);

    store(&p, &one, RE, 1);
    v[moved] = memcpy(edge - bytes, v[moved], bytes);
    allocate(&p);
    fortran_entry(p.type)(v[TRANSA], v[TRANSB], v[M], v[N], v[K], v[ALPHA], p.data[A], v[LDA],
                          p.data[B], v[LDB], v[BETA], p.data[C], v[LDC], 1, 1);
    verify(&p);
    release(&p);
}

static void check_with_junk(product p)
{
    wide_cblas_dgemm *volatile entry = (wide_cblas_dgemm *)(void (*)(void))cblas_dgemm;
    const long junk = 0x5a5aL << 40, size = junk | p.m;

    allocate(&p);
    entry(junk | COLUMN_MAJOR, junk | NO_TRANS, junk | NO_TRANS, size, size, size, 1, p.data[A],
          size, p.data[B], size, 1, p.data[C], size);
    verify(&p);
    release(&p);
}

int main(void)
{
    static const int ORDERS[] = {4, 65};
    char *page = reserve(2 * PAGE);

    catch_crashes();
    make_accessible(page, PAGE);
    for (int i = 0; i < COUNT(ORDERS); i++) {
        for (int moved = 0; moved < ARGUMENTS; moved++) {
            check_at_edge(cube('d', ORDERS[i]), moved, page + PAGE);
            check_at_edge(cube('s', ORDERS[i]), moved, page + PAGE);
        }
        check_with_junk(cube('d', ORDERS[i]));
    }
    return ok("only the arguments' own bytes were used");
}
