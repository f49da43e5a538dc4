/* The report as docs/json.md describes it. The library may need only libc, so it writes its own. */
#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "policy/report/summary.h"
#include "policy/settings.h"
#include "policy/verify.h"
#include "policy/version.h"
#include "policy/workshop.h"

enum { FORMAT = 1, LISTED_SHAPES = 2000 };

/* The length of the UTF-8 sequence at `c`, or 0 if it is malformed. */
static int sequence_length(const unsigned char *c)
{
    static const unsigned LEAST[] = {[2] = 0x80, 0x800, 0x10000};
    const int length = *c < 0x80   ? 1
                       : *c < 0xc0 ? 0
                       : *c < 0xe0 ? 2
                       : *c < 0xf0 ? 3
                       : *c < 0xf8 ? 4
                                   : 0;
    unsigned code = *c & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3f);
    }
    return code < LEAST[length] || code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? 0 : length;
}

static void print_string(text *t, const char *string)
{
    if (!string) {
        xs_print(t, "null");
        return;
    }
    xs_print(t, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c;) {
        int run = 0;
        while (c[run] >= ' ' && !strchr("\"\\\x7f", c[run]) && sequence_length(c + run))
            run += sequence_length(c + run);
        if (run)
            xs_print(t, "%.*s", run, c);
        else
            xs_print(t, "\\u%04x", *c < 0x80 ? *c : 0xfffd);
        c += max_of(run, 1);
    }
    xs_print(t, "\"");
}

static void print_seconds(text *t, const char *key, int64_t ns)
{
    ns = max_of(ns, 0);
    xs_print(t, "\"%s\": %" PRId64 ".%09d", key, ns / 1000000000, (int)(ns % 1000000000));
}

static void print_problem(text *t, const gemm_problem *p, call_path path)
{
    static const char *const CLASSES[] = {
        [SCALAR_OTHER] = "other", [SCALAR_ONE] = "1", [SCALAR_ZERO] = "0"};
    xs_print(t, "\n      {\"routine\": \"%cgemm\", \"trans\": \"%c%c\", ", type_letter(p->type),
             p->transa, p->transb);
    xs_print(t, "\"m\": %" PRId64 ", \"n\": %" PRId64 ", \"k\": %" PRId64 ", ", p->m, p->n, p->k);
    xs_print(t, "\"lda\": %" PRId64 ", \"ldb\": %" PRId64 ", \"ldc\": %" PRId64 ", ", p->lda,
             p->ldb, p->ldc);
    xs_print(t, "\"alpha\": \"%s\", \"beta\": \"%s\", \"path\": \"%s\", ", CLASSES[p->alpha],
             CLASSES[p->beta], path_name(path));
}

static void print_blas(text *t, blas_routine blas)
{
    static Dl_info last; /* dladdr is slow, and most shapes share a routine */
    if (last.dli_saddr != (void *)blas.gemm && !dladdr((void *)blas.gemm, &last))
        last = (Dl_info){0};
    if (!blas.gemm || last.dli_saddr != (void *)blas.gemm) {
        xs_print(t, "null");
        return;
    }
    xs_print(t, "{\"file\": ");
    print_string(t, last.dli_fname);
    xs_print(t, ", \"symbol\": ");
    print_string(t, blas.symbol);
    xs_print(t, ", \"integer_bits\": %d}", blas.is_wide ? 64 : 32);
}

static void print_profile(text *t, const summary *s)
{
    xs_print(t, ",\n  \"profile\": {\n    ");
    print_seconds(t, "small_seconds", s->small_ns);
    xs_print(t, ",\n    ");
    print_seconds(t, "forwarded_seconds", s->forwarded_ns);
    xs_print(t, ",\n    \"shapes\": [");
    for (int i = 0; i < min_of(s->by_time.count, LISTED_SHAPES); i++) {
        const shape_record *r = &s->by_time.of[i];
        xs_print(t, "%s", i ? "," : "");
        print_problem(t, &r->problem, r->path);
        xs_print(t, "\"calls\": %" PRId64 ", ", r->calls);
        print_seconds(t, "seconds", r->ns);
        xs_print(t, ", \"caller\": ");
        print_string(t, r->origin);
        xs_print(t, ", \"blas\": ");
        print_blas(t, r->blas);
        xs_print(t, "}");
    }
    xs_print(t, "\n    ]\n  }");
}

static void print_verification(text *t, const verify_statistics *v)
{
    xs_print(t,
             ",\n  \"verify\": {\n    \"checked\": %" PRId64 ", \"unchecked\": %" PRId64
             ", \"mismatched\": %" PRId64 ",\n    \"mismatches\": [",
             v->checked, v->unchecked, v->mismatched);
    for (const mismatch *m = v->first; m < v->first + LISTED_MISMATCHES && m->is_complete; m++) {
        xs_print(t, "%s", m > v->first ? "," : "");
        print_problem(t, &m->problem, m->path);
        xs_print(t, "\"row\": %" PRId64 ", \"column\": %" PRId64 ", \"error\": ", m->row,
                 m->column);
        xs_print(t, __builtin_isfinite(m->error) ? "%.6g" : "null", m->error);
        xs_print(t, ", \"bound\": %.6g}", m->bound);
    }
    xs_print(t, "\n    ]\n  }");
}

static void print_process(text *t, const summary *s)
{
    const char *names = current_architecture()->names;
    xs_print(t, "  \"version\": \"%s\",\n  \"pid\": %d,\n  \"rank\": ", XS_VERSION, getpid());
    xs_print(t, setting(SETTING_RANK) == UNSET ? "null" : "%d", (int)setting(SETTING_RANK));
    xs_print(t, ",\n  \"command\": [");
    for (const char *a = s->command; a < s->command + s->command_bytes; a += strlen(a) + 1) {
        xs_print(t, "%s", a > s->command ? ", " : "");
        print_string(t, a);
    }
    xs_print(t, "],\n  \"target\": \"%.*s\",\n  \"threshold\": %" PRId64 ",\n  ",
             (int)strcspn(names, " "), names, setting(SETTING_THRESHOLD));
    print_seconds(t, "seconds", s->wall_ns);
    xs_print(t, ",\n  ");
    print_seconds(t, "cpu_seconds", s->cpu_ns);
}

void xs_print_json(text *t, const summary *s)
{
    const workshop_statistics *w = &xs_workshop_statistics;
    xs_print(t, "{\n  \"format\": %d,\n", FORMAT);
    print_process(t, s);
    xs_print(t,
             ",\n  \"calls\": {\"jit\": %" PRId64 ", \"generic\": %" PRId64
             ", \"forwarded\": %" PRId64 "},\n  \"forwarded\": {",
             s->calls[PATH_JIT], s->calls[PATH_GENERIC], s->forwarded_calls);
    for (call_path path = PATH_LARGE; path < PATH_NESTED; path++)
        xs_print(t, "%s\"%s\": %" PRId64, path > PATH_LARGE ? ", " : "", path_name(path),
                 s->calls[path]);
    xs_print(t,
             "},\n  \"kernels\": {\"generated\": %" PRId64 ", \"code_bytes\": %" PRId64
             ", \"tuned\": %" PRId64 ", \"improved\": %" PRId64 "}",
             s->all_kernels, w->code_bytes, w->tuned, w->improved);
    if (setting(SETTING_PROFILE))
        print_profile(t, s);
    if (setting(SETTING_VERIFY))
        print_verification(t, &xs_verify_statistics);
    xs_print(t, "\n}\n");
}
