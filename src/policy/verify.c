#include "policy/verify.h"

#include "jit/error_bound.h"
#include "jit/exceptions.h"
#include "jit/memory.h"
#include "policy/blas.h"
#include "policy/heat.h"
#include "policy/key.h"
#include "policy/output.h"
#include "policy/settings.h"

enum { CHECKS = 2 }; /* of each shape on each kind of kernel */

verify_statistics xs_verify_statistics;

static int64_t bytes_of_c(const gemm_problem *p)
{
    return p->m * p->n * element_bytes(p->type);
}

static bool is_due(const gemm_problem *p, call_path path)
{
    const uint64_t hash =
        (hash_of(key_of(p)) + path + 1) * SIZES_FACTOR; /* apart from other heat */
    return setting(SETTING_VERIFY) && gemm_volume(p) && xs_heat_add(hash, 1) < CHECKS;
}

verification xs_verify_begin(const gemm_call *call, call_path path, blas_routine blas)
{
    verification v = {is_due(&call->problem, path), path};
    gemm_problem p = call->problem;
    v.copies = v.is_due && blas.gemm ? map_zeros(2 * bytes_of_c(&p), 0) : NULL;
    xs_verify_statistics.unchecked += v.is_due && !v.copies;
    if (!v.copies)
        return v;

    const int error = errno, element = element_bytes(p.type);
    for (int64_t j = 0; j < p.n && p.beta != SCALAR_ZERO; j++)
        memcpy(v.copies + j * p.m * element, (char *)call->operands.c + j * p.ldc * element,
               p.m * element);
    gemm_operands x = call->operands;
    x.c = memcpy(v.copies + bytes_of_c(&p), v.copies, bytes_of_c(&p));
    p.ldc = p.m;
    const unsigned state = hold_exceptions();
    xs_blas_run(blas, &p, &x);
    restore_exceptions(state);
    errno = error;
    return v;
}

static void note_mismatch(const gemm_problem *p, call_path path, const int64_t at[2], deviation d)
{
    const int64_t number = xs_verify_statistics.mismatched++;
    if (number >= LISTED_MISMATCHES)
        return;
    mismatch *m = &xs_verify_statistics.first[number];
    *m = (mismatch){*p, path, at[0], at[1], d.error, d.bound};
    m->is_complete = true;

    char bytes[320];
    text line = {bytes, sizeof bytes};
    xs_print(&line, "LIBXSMM MISMATCH: ");
    xs_print_shape(&line, p);
    xs_print(&line, ") on the %s kernel: C(%d,%d) is %.3g from the BLAS's, and the bound is %.3g\n",
             path_name(path), (int)at[0], (int)at[1], d.error, d.bound);
    xs_write_stderr(&line);
}

XS_NOINLINE static void compare(const verification *v, const gemm_call *call)
{
    const gemm_problem *p = &call->problem;
    const int element = element_bytes(p->type);
    gemm_problem tight = *p;
    tight.ldc = p->m;
    gemm_operands before = call->operands;
    before.c = v->copies;
    for (int64_t i = 0; i < p->m * p->n; i++) {
        const int64_t at[] = {i % p->m, i / p->m};
        const char *ours = (char *)call->operands.c + (at[0] + at[1] * p->ldc) * element;
        const char *theirs = v->copies + bytes_of_c(p) + i * element;
        const deviation d = memcmp(ours, theirs, element)
                                ? xs_deviation(&tight, &before, at, ours, theirs)
                                : (deviation){0};
        if (!is_explained(d)) {
            note_mismatch(p, v->path, at, d);
            return;
        }
    }
}

void xs_verify_end(const verification *v, const gemm_call *call)
{
    if (!v->copies)
        return;
    const unsigned state = hold_exceptions();
    compare(v, call);
    restore_exceptions(state);
    xs_verify_statistics.checked++;
    munmap(v->copies, 2 * bytes_of_c(&call->problem));
}
