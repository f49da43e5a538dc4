#include "duel.h"

#include <ctype.h>
#include <dlfcn.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "phrases.h"
#include "policy/clock.h"

enum { BATCHES = 5, BATCH_NS = 20000, OPERANDS = 3 };
enum { CBLAS_COLUMN_MAJOR = 102, CBLAS_NO_TRANS = 111 };

typedef union {
    float f32[2];
    double f64[2];
} scalar;

/* On x86-64, a 64-bit integer also serves where 32 bits are expected, by value or by address. */
typedef struct {
    const gemm_call *call;
    bool is_single, is_complex;
    scalar alpha, beta;
    void *data[OPERANDS];
    size_t bytes[OPERANDS];
} operands;

typedef struct {
    void *address;
    bool is_cblas;
} contender;

typedef const int64_t *by_address;
typedef void fortran_gemm(const char *, const char *, by_address, by_address, by_address,
                          const scalar *, void *, by_address, void *, by_address, const scalar *,
                          void *, by_address, size_t, size_t);

#define CALL_CBLAS(type, alpha, beta)                                                              \
    ((void (*)(long, long, long, long, long, long, type, void *, long, void *, long, type, void *, \
               long))who->address)(CBLAS_COLUMN_MAJOR, cblas_trans(c->trans[0]),                   \
                                   cblas_trans(c->trans[1]), c->m, c->n, c->k, alpha, o->data[0],  \
                                   c->lda, o->data[1], c->ldb, beta, o->data[2], c->ldc)

static long cblas_trans(char letter)
{
    return CBLAS_NO_TRANS + (letter != 'n') + (letter == 'c');
}

static void multiply(const contender *who, const operands *o)
{
    const gemm_call *const c = o->call;

    if (!who->is_cblas)
        ((fortran_gemm *)who->address)(&c->trans[0], &c->trans[1], &c->m, &c->n, &c->k, &o->alpha,
                                       o->data[0], &c->lda, o->data[1], &c->ldb, &o->beta,
                                       o->data[2], &c->ldc, 1, 1);
    else if (o->is_complex)
        CALL_CBLAS(const scalar *, &o->alpha, &o->beta);
    else if (o->is_single)
        CALL_CBLAS(float, o->alpha.f32[0], o->beta.f32[0]);
    else
        CALL_CBLAS(double, o->alpha.f64[0], o->beta.f64[0]);
}

static double seconds_per_call(const contender *who, const operands *o)
{
    for (long calls = 1;; calls *= 4) {
        const int64_t start = now_ns();

        for (long i = 0; i < calls; i++)
            multiply(who, o);
        const int64_t elapsed = now_ns() - start;

        if (elapsed >= BATCH_NS)
            return 1e-9 * elapsed / calls;
    }
}

static scalar scalar_like(const char *name, bool is_single)
{
    const double value = isdigit((unsigned char)*name) ? *name - '0' : 0.5;

    return is_single ? (scalar){.f32 = {value}} : (scalar){.f64 = {value}};
}

/* Touches no padding, so that a huge leading dimension costs only addresses. */
static bool map_matrix(operands *o, int which, int64_t rows, int64_t columns, int64_t leading)
{
    const size_t size = (o->is_single ? sizeof(float) : sizeof(double)) << o->is_complex;
    const scalar element = scalar_like("other", o->is_single);

    if (rows > leading || (double)leading * columns > 0x1p40 || (double)rows * columns > 0x1p24)
        return false;
    const size_t bytes = (leading * columns + 1) * size;
    char *const data = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (data == MAP_FAILED)
        return false;
    for (int64_t i = 0; i < rows * columns; i++)
        memcpy(data + (i / rows * leading + i % rows) * size, &element, size);
    o->data[which] = data;
    o->bytes[which] = bytes;
    return true;
}

static bool map_operands(operands *o)
{
    const gemm_call *const c = o->call;
    const bool plain_a = c->trans[0] == 'n', plain_b = c->trans[1] == 'n';

    o->is_single = *c->routine == 's' || *c->routine == 'c';
    o->is_complex = *c->routine == 'c' || *c->routine == 'z';
    o->alpha = scalar_like(c->alpha, o->is_single);
    o->beta = scalar_like(c->beta, o->is_single);
    return map_matrix(o, 0, plain_a ? c->m : c->k, plain_a ? c->k : c->m, c->lda) &&
           map_matrix(o, 1, plain_b ? c->k : c->n, plain_b ? c->n : c->k, c->ldb) &&
           map_matrix(o, 2, c->m, c->n, c->ldc);
}

/* Deep binding keeps a CBLAS on its own Fortran routines, even if the library is preloaded. */
static contender load(const char *file, const char *symbol)
{
    void *const handle = dlopen(file, RTLD_LAZY | RTLD_DEEPBIND);

    return (contender){handle ? dlsym(handle, symbol) : NULL, strstr(symbol, "cblas_") != NULL};
}

bool duel(const timed_shape *shape, const char *library, double *difference)
{
    /* Unlike the plain names, these do not go looking for a BLAS to learn the integers' width. */
    const phrase name = phrase_of("scipy_%s_64_", shape->call.routine);
    const contender theirs = load(shape->blas.file, shape->blas.symbol);
    const contender ours = load(library, name.text);
    operands o = {.call = &shape->call};
    const bool is_ready =
        theirs.address && ours.address && strlen(shape->call.trans) == 2 && map_operands(&o);
    double their_best = INFINITY, our_best = INFINITY;

    for (int batch = 0; is_ready && batch < BATCHES; batch++) {
        their_best = fmin(their_best, seconds_per_call(&theirs, &o));
        our_best = fmin(our_best, seconds_per_call(&ours, &o));
    }
    for (int i = 0; i < OPERANDS && o.data[i]; i++)
        munmap(o.data[i], o.bytes[i]);
    *difference = their_best - our_best;
    return is_ready;
}
