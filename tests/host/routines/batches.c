/* Seeded batches of every form and type. A vendor's own batch routine must get those that are large
   or invalid, whole and unchanged. Without one, an invalid batch is reported and nothing computed.
 */
#include "../support/batch_call.h"
#include "../support/check.h"
#include "../support/mock_batches.h"
#include "../support/record_errors.h"

#include <stdlib.h>
#include <string.h>

enum { FORMS = 4 * 2 * 2 * INTERFACES };
typedef enum { SMALL, LARGE, INVALID } batch_kind;

static product draw_product(const batch *b, bool is_large)
{
    static const double SCALARS[][2] = {{0, 0}, {1, 0}, {1, 0}, {-2, 1}, {0.5, 0}};
    char kind[] = {b->type, 0, 0};
    long sizes[3];

    for (int i = 0; i < 3; i++) {
        sizes[i] = is_large ? 64 + i : random_between(0, 9);
        if (i)
            kind[i] = "NTC"[random_between(0, 2)];
    }
    product p = shape(kind, sizes[0], sizes[1], sizes[2]);

    p.interface = b->interface;
    memcpy(p.alpha, SCALARS[random_between(is_large, COUNT(SCALARS) - 1)], sizeof p.alpha);
    memcpy(p.beta, SCALARS[random_between(0, COUNT(SCALARS) - 1)], sizeof p.beta);
    p.alpha[IM] *= is_complex(&p);
    p.beta[IM] *= is_complex(&p);
    for (int operand = A; operand <= C; operand++)
        p.ld[operand] += random_between(0, 2);
    return p;
}

/* The products' factors differ in their first element, unless a stride of 0 shares them. */
static void fill_group(const group *g)
{
    for (long i = 0; i < g->count; i++) {
        const product p = member_of(g, i);

        fill_all(&p);
        for (int operand = A; operand <= B && p.m && p.n && p.k; operand++)
            set(&p, operand, 0, 0, (double)(i + operand + 4));
    }
}

static group new_group(const batch *b, bool is_large)
{
    group g = {.first = draw_product(b, is_large)};

    g.count = is_large ? 1 + b->is_strided : random_between(0, MOST_MEMBERS);
    for (int operand = A; operand <= C; operand++) {
        const long least = g.first.ld[operand] * columns(&g.first, operand);

        g.strides[operand] =
            operand == C || random_between(0, 3) ? least + random_between(1, 3) : 0;
        g.first.data[operand] = calloc(g.count + 1, (least + 3) * element_size(&g.first));
        if (!g.first.data[operand])
            fail("out of memory");
    }
    fill_group(&g);
    return g;
}

static batch new_batch(int index, batch_kind kind)
{
    batch b = {"sdcz"[index % 4], index % INTERFACES, index / 4 % 2,
               .lacks_underscore = index / 8 % 2};

    b.group_count = b.is_strided ? 1 : (int)random_between(kind != SMALL, MOST_GROUPS);
    for (int i = 0; i < b.group_count; i++)
        b.groups[i] = new_group(&b, kind == LARGE && i == b.group_count / 2);
    b.spoiled = kind == INVALID ? random_spoilable(batch_arguments(&b), b.interface != FORTRAN) : 0;
    return b;
}

static void verify_and_release(batch *b, bool is_computed)
{
    for (group *g = b->groups; g < b->groups + b->group_count; g++) {
        for (long i = 0; i < g->count; i++) {
            product p = member_of(g, i);

            if (!is_computed) {
                p.alpha[RE] = p.alpha[IM] = p.beta[IM] = 0;
                p.beta[RE] = 1;
            }
            verify(&p);
        }
        release(&g->first);
    }
}

static void expect_forwarded(const argument_list *sent)
{
    const argument_list *got = &mock_batch_calls()->latest;

    if (memcmp(got->words, sent->words, sent->word_count * sizeof(long)) != 0 ||
        memcmp(got->reals, sent->reals, sizeof got->reals) != 0)
        fail("the vendor got other arguments");
}

static void check_batch(int index, batch_kind kind)
{
    batch b = new_batch(index, kind);
    const bool forwards = mock_batch_calls && kind != SMALL, rejects = b.spoiled && !forwards;
    const long before = mock_batch_calls ? mock_batch_calls()->calls : 0;

    errors = (error_record){0};
    const argument_list sent = call_batch(&b);

    if (mock_batch_calls && mock_batch_calls()->calls - before != forwards)
        fail("batch %d of kind %d went the wrong way", index, kind);
    if (forwards)
        expect_forwarded(&sent);
    if (errors.count != rejects || (rejects && errors.position != b.spoiled))
        fail("%d errors for argument %d of %s through interface %d, the last for argument %d",
             errors.count, b.spoiled, batch_arguments(&b), b.interface, errors.position);
    verify_and_release(&b, !forwards && !rejects);
}

void work(void)
{
    for (int i = 0; i < 20 * FORMS; i++)
        check_batch(i, SMALL);
    for (int i = 0; i < FORMS / 2; i++)
        check_batch(i, LARGE);
    for (int i = 0; i < 20 * FORMS; i++)
        check_batch(i, INVALID);
}

int main(void)
{
    work();
    return ok("done");
}
