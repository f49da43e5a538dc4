/* Every form of batch gives the bits of one libxsmm_xgemm after another. */
#include <libxsmm.h>

#include "../support/harness.h"

enum { ITEMS = 3000, SLOTS = ITEMS, SLOT = 64, THREADS = 5 };
enum { SEQUENTIAL, OPENMP, OWN_THREADS, WAYS };

/* As in DBCSR's stacks, the indices of an item lie together, among other data. */
typedef struct {
    int other, index[OPERANDS];
} indexed_item;

typedef struct {
    void *pointer[OPERANDS];
} pointed_item;

static struct {
    libxsmm_datatype type;
    int element, m, n, k, ld, count;
    char transa, transb;
    union {
        double d;
        float s;
    } alpha, beta;
    int base, index_stride, batchsize;
    void *first[OPERANDS];
    const int *strides[OPERANDS];
} t;

static _Alignas(double) char space[OPERANDS][SLOTS * SLOT * 8], initial[sizeof *space],
    expected[sizeof *space];
static indexed_item indexed[ITEMS];
static pointed_item pointed[ITEMS];

static int random_below(int limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1;
    return (int)((state >> 33) % limit);
}

static void set_real(void *to, double value)
{
    if (t.element == sizeof(double))
        *(double *)to = value;
    else
        *(float *)to = (float)value;
}

static void choose_type(libxsmm_datatype type)
{
    t.type = type;
    t.element = type == LIBXSMM_DATATYPE_F64 ? 8 : 4;
    for (int operand = A; operand <= C; operand++)
        for (int i = 0; i < SLOTS * SLOT; i++)
            set_real(space[operand] + i * t.element, random_below(2001) / 1000.0 - 1);
    memcpy(initial, space[C], sizeof initial);
}

static void choose_shape(void)
{
    static const double SCALARS[] = {1, 1, 0, -0.75};
    t.m = 1 + random_below(7), t.n = 1 + random_below(7), t.k = random_below(8), t.ld = 8;
    t.transa = "NT"[random_below(2)], t.transb = "nt"[random_below(2)];
    set_real(&t.alpha, SCALARS[random_below(4)]);
    set_real(&t.beta, SCALARS[random_below(4)]);
}

/* Items take the matrices in turn if `slots` is 0, and otherwise one of that many at random. */
static void choose_operand(int x, int slots, bool is_shared)
{
    static int step;
    step = sizeof *pointed + t.base * sizeof(void *);
    for (int i = 0; i < t.count; i++) {
        const int slot = slots ? random_below(slots) : i;
        const bool is_skipped = !t.index_stride && !is_shared && !random_below(20);
        char *matrix = space[x] + (is_shared ? 0 : slot) * SLOT * t.element;
        indexed[i].index[x] = slot * SLOT + t.base;
        pointed[i].pointer[x] = is_skipped ? NULL : matrix;
    }
    t.first[x] = t.index_stride ? (void *)space[x] : &pointed->pointer[x];
    t.strides[x] = t.index_stride ? &indexed->index[x] : &step;
    t.strides[x] = is_shared ? NULL : t.strides[x];
}

static void choose_items(int outputs, bool uses_indices)
{
    static const int COUNTS[] = {0, 1, 3, 64, 65, ITEMS, ITEMS, ITEMS};
    t.count = COUNTS[random_below(COUNT(COUNTS))];
    t.batchsize = !outputs && random_below(2) ? -t.count : t.count;
    t.base = random_below(2);
    t.index_stride = uses_indices ? sizeof *indexed : 0;
    for (int x = A; x <= C; x++)
        choose_operand(x, x == C ? outputs : SLOTS, !random_below(6));
}

static void multiply_singly(int first, int count)
{
    for (const pointed_item *p = pointed + first; p < pointed + first + count; p++)
        if (p->pointer[A] && p->pointer[B] && p->pointer[C])
            libxsmm_xgemm(t.type, t.type, &t.transa, &t.transb, &t.m, &t.n, &t.k, &t.alpha,
                          p->pointer[A], &t.ld, p->pointer[B], &t.ld, &t.beta, p->pointer[C],
                          &t.ld);
}

#define BATCH                                                                                     \
    t.type, t.type, &t.transa, &t.transb, t.m, t.n, t.k, &t.alpha, t.first[A], &t.ld, t.first[B], \
        &t.ld, &t.beta, t.first[C], &t.ld, t.base, t.index_stride, t.strides[A], t.strides[B],    \
        t.strides[C], t.batchsize

static void do_share(int thread)
{
    libxsmm_mmbatch(BATCH, thread, THREADS);
}

static void keep_as_expected(void)
{
    memcpy(expected, space[C], sizeof expected);
    memcpy(space[C], initial, sizeof initial);
}

static void compare(const char *what, int round, int way)
{
    if (memcmp(space[C], expected, sizeof expected) != 0)
        fail("%s: round %d, way %d", what, round, way);
    memcpy(space[C], initial, sizeof initial);
}

static void check_batch(int round)
{
    static const int OUTPUTS[] = {0, 2, 37, SLOTS};
    choose_shape();
    choose_items(OUTPUTS[round % 4], round / 4 % 2);
    multiply_singly(0, t.count);
    keep_as_expected();
    libxsmm_gemm_batch(BATCH);
    compare("batch", round, SEQUENTIAL);
    libxsmm_gemm_batch_omp(BATCH);
    compare("batch", round, OPENMP);
    start_threads(THREADS, do_share);
    join_threads();
    compare("batch", round, OWN_THREADS);
}

enum { GROUPS = 4 };

static struct {
    char transa[GROUPS], transb[GROUPS];
    int m[GROUPS], n[GROUPS], k[GROUPS], ld[GROUPS], count, sizes[GROUPS];
    _Alignas(double) char alpha[GROUPS * 8], beta[GROUPS * 8];
    void *matrices[OPERANDS][ITEMS];
} g = {.count = GROUPS, .sizes = {5, 0, ITEMS - 75, 70}};

#define GROUP_ARGUMENTS                                                                     \
    g.transa, g.transb, g.m, g.n, g.k, (void *)g.alpha, (void *)g.matrices[A], g.ld,        \
        (void *)g.matrices[B], g.ld, (void *)g.beta, (void *)g.matrices[C], g.ld, &g.count, \
        g.sizes

static void multiply_groups(int way)
{
    if (t.type == LIBXSMM_DATATYPE_F64)
        (way == OPENMP ? libxsmm_dgemm_batch_omp : libxsmm_dgemm_batch)(GROUP_ARGUMENTS);
    else
        (way == OPENMP ? libxsmm_sgemm_batch_omp : libxsmm_sgemm_batch)(GROUP_ARGUMENTS);
}

static void check_groups(int round)
{
    for (int x = A; x <= C; x++)
        for (int i = 0; i < ITEMS; i++)
            g.matrices[x][i] = pointed[i].pointer[x] =
                space[x] + random_below(50) * SLOT * t.element;
    for (int i = 0, first = 0; i < GROUPS; first += g.sizes[i++]) {
        choose_shape();
        g.transa[i] = t.transa, g.transb[i] = t.transb;
        g.m[i] = t.m, g.n[i] = t.n, g.k[i] = t.k, g.ld[i] = t.ld;
        memcpy(g.alpha + i * t.element, &t.alpha, t.element);
        memcpy(g.beta + i * t.element, &t.beta, t.element);
        multiply_singly(first, g.sizes[i]);
    }
    keep_as_expected();
    for (int way = SEQUENTIAL; way <= OPENMP; way++) {
        multiply_groups(way);
        compare("groups", round, way);
    }
}

/* The values are LIBXSMM 1.17's. */
static void check_defaults(void)
{
    const double a[] = {1, 2, 3}, b[] = {10, 20, 30};
    double c[] = {1, 1, 1};
    const int indices[] = {1, 2, 3};
    libxsmm_mmbatch_begin(LIBXSMM_DATATYPE_F64, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    libxsmm_gemm_batch(LIBXSMM_DATATYPE_F64, LIBXSMM_DATATYPE_F64, NULL, NULL, 1, 1, 1, NULL, a,
                       NULL, b, NULL, NULL, c, NULL, 1, sizeof(int), NULL, indices, indices, 3);
    if (c[0] != 11 || c[1] != 21 || c[2] != 31)
        fail("the defaults gave %g, %g and %g", c[0], c[1], c[2]);
    libxsmm_mmbatch_end();
}

/* Item i adds 1 to element i * step % outputs, so a share's sum counts its items. */
static void check_balance(int step, int outputs)
{
    static int indices[ITEMS];
    const double one = 1;
    for (int i = 0; i < ITEMS; i++)
        indices[i] = i * step % outputs;
    for (int thread = 0; thread < THREADS; thread++) {
        double c[ITEMS] = {0}, items = 0;
        libxsmm_mmbatch(LIBXSMM_DATATYPE_F64, LIBXSMM_DATATYPE_F64, NULL, NULL, 1, 1, 1, NULL, &one,
                        NULL, &one, NULL, NULL, c, NULL, 0, sizeof(int), NULL, NULL, indices, ITEMS,
                        thread, THREADS);
        for (int i = 0; i < outputs; i++)
            items += c[i];
        if (items * THREADS < 0.5 * ITEMS || items * THREADS > 1.5 * ITEMS)
            fail("thread %d took %g items for %d outputs", thread, items, outputs);
    }
}

/* Each of these earns one complaint. */
static void check_invalid_requests(void)
{
    choose_items(0, true);
    t.batchsize = 1;
    set_real(&t.beta, 2);
    keep_as_expected();
    libxsmm_mmbatch(BATCH, -1, 2);
    libxsmm_mmbatch(BATCH, 0, 0);
    int *const spoilt[] = {&t.m, &t.n, &t.k, &t.ld, (int *)&t.type};
    for (int i = 0; i < COUNT(spoilt); i++) {
        const int good = *spoilt[i];
        *spoilt[i] = -1;
        libxsmm_gemm_batch_omp(BATCH);
        *spoilt[i] = good;
    }
    t.first[C] = NULL;
    libxsmm_gemm_batch(BATCH);
    g.ld[GROUPS - 1] = -1;
    multiply_groups(SEQUENTIAL);
    libxsmm_dgemm_batch(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, &g.count, g.sizes);
    compare("invalid requests", 0, 0);
}

int main(void)
{
    catch_crashes();
    for (int type = LIBXSMM_DATATYPE_F64; type <= LIBXSMM_DATATYPE_F32; type++) {
        choose_type(type);
        for (int round = 0; round < 120; round++)
            check_batch(round);
        for (int round = 0; round < 8; round++)
            check_groups(round);
    }
    check_defaults();
    check_balance(1, ITEMS);
    check_balance(1147, ITEMS);
    check_balance(1, 33);
    check_invalid_requests();
    return ok("indices, pointers and groups, with shared outputs, on any threads");
}
