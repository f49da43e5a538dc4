/* As in LAPACK, A, B and C are interleaved blocks of one array; or A and B are the same read-only
   matrix. */
#include "../support/check.h"
#include "../support/pages.h"

#include <sys/mman.h>

#define ROOM (16 * PAGE)

static double whole[40 * 40 * 2];

static void check_block_update(char type, int order, int k)
{
    product p = shape((char[]){type, 'N', 'N'}, order, order, k);

    p.ld[A] = p.ld[B] = p.ld[C] = order + k;
    p.data[C] = (char *)whole;
    p.data[A] = address(&p, C, k, 0);
    p.data[B] = address(&p, C, 0, k);
    p.data[C] = address(&p, C, k, k);
    check_in_place(&p);
    p.alpha[RE] = -1;
    check_in_place(&p);
}

static void check_times_own_transpose(char type, int order, int k)
{
    product p = shape((char[]){type, "NT"[order & 1], "TN"[order & 1]}, order, order, k);

    p.data[A] = p.data[B] = reserve(ROOM);
    p.data[C] = (char *)whole;
    p.alpha[RE] = order & 2 ? 2 : 1;
    make_accessible(p.data[A], ROOM);
    fill_all(&p);
    protect(p.data[A], ROOM, PROT_READ);
    call_and_verify(&p);
}

int main(void)
{
    catch_crashes();
    for (int order = 1; order <= 19; order++)
        for (const char *type = "dszc"; *type; type++) {
            check_block_update(*type, order, 1 + order % 6);
            check_times_own_transpose(*type, order, 1 + order % 6);
        }
    return ok("block updates and A times its own transpose");
}
