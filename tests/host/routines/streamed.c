/* A batch too long for the caches, whose operands end where memory does. */
#include "../support/check.h"
#include "../support/pages.h"

enum { PRODUCTS = 400, BY_COLUMNS = 102, AS_IS = 111 };

void cblas_dgemm_batch_strided(int, int, int, int, int, int, double, const void *, int, int,
                               const void *, int, int, double, void *, int, int, int);

static product member(product p, int index)
{
    for (int x = A; x <= C; x++)
        p.data[x] += index * extent(&p, x);
    return p;
}

int main(void)
{
    catch_crashes();
    product p = shape("dNN", 23, 17, 19);
    for (int x = A; x <= C; x++) {
        const size_t bytes = PRODUCTS * extent(&p, x), mapped = (bytes / PAGE + 1) * PAGE;
        char *start = reserve(mapped + PAGE);
        make_accessible(start, mapped);
        p.data[x] = start + mapped - bytes;
    }
    for (int i = 0; i < PRODUCTS; i++) {
        const product one = member(p, i);
        fill_all(&one);
        set(&one, A, 0, 0, i);
    }
    cblas_dgemm_batch_strided(BY_COLUMNS, AS_IS, AS_IS, p.m, p.n, p.k, 1, p.data[A], p.m, p.m * p.k,
                              p.data[B], p.k, p.k * p.n, 1, p.data[C], p.m, p.m * p.n, PRODUCTS);
    for (int i = 0; i < PRODUCTS; i++) {
        const product one = member(p, i);
        verify(&one);
    }
    return ok("done");
}
