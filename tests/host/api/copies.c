/* Copies and transposes, byte for byte. An operand ends at a guard page, or is misaligned. */
#include <libxsmm.h>
#include <sys/mman.h>

#include "../support/harness.h"
#include "../support/pages.h"

enum { SPACE = 16 << 20, UNTOUCHED = 0xa5 };

typedef void copier(void *out, const void *in, unsigned typesize, int m, int n, int ldi, int ldo);

typedef struct {
    int size, m, n, padding, offset;
} copy_case;

static void by_itrans(void *out, const void *in, unsigned typesize, int m, int n, int ldi, int ldo)
{
    (void)in, (void)ldi;
    libxsmm_itrans(out, typesize, m, n, ldo);
}

static const struct {
    copier *function;
    bool transposes;
    enum { APART, IN_PLACE, ZEROS } input;
} FORMS[] = {
    {libxsmm_matcopy, false, APART},    {libxsmm_matcopy_omp, false, APART},
    {libxsmm_matcopy, false, ZEROS},    {libxsmm_matcopy_omp, false, ZEROS},
    {libxsmm_otrans, true, APART},      {libxsmm_otrans_omp, true, APART},
    {by_itrans, true, IN_PLACE},        {libxsmm_otrans_omp, true, IN_PLACE},
    {libxsmm_matcopy, false, IN_PLACE},
};

static char *input_end, *output_end, *expected;

static char *guarded_end(void)
{
    char *start = reserve(SPACE + PAGE);
    protect(start, SPACE, PROT_READ | PROT_WRITE);
    return start + SPACE;
}

static void check(copy_case t, int form)
{
    const bool transposes = FORMS[form].transposes, is_in_place = FORMS[form].input == IN_PLACE;
    const long m = t.m, n = is_in_place ? m : t.n, rows = transposes ? n : m;
    const long ldi = m + t.padding, ldo = rows + (is_in_place ? 1 : 3) * t.padding;
    const long bytes = ((m + n - rows - 1) * ldo + rows) * t.size, margin = 128;
    const long whole = margin + bytes + t.offset;
    if (whole > SPACE)
        return; /* a thin case has no square form */
    const char *in = input_end - ((n - 1) * ldi + m) * t.size;
    char *out = output_end - whole + margin;
    memset(out - margin, UNTOUCHED, whole);
    if (is_in_place)
        memcpy(out, in, bytes);
    memcpy(expected, out - margin, whole);
    for (long j = 0; j < n; j++)
        for (long i = 0; i < m; i++) {
            char *to = expected + margin + (transposes ? j + i * ldo : i + j * ldo) * t.size;
            for (int k = 0; k < t.size; k++)
                to[k] = FORMS[form].input == ZEROS ? 0 : in[(i + j * ldi) * t.size + k];
        }
    const char *inputs[] = {[APART] = in, [IN_PLACE] = out, [ZEROS] = NULL};
    FORMS[form].function(out, inputs[FORMS[form].input], t.size, m, n, ldi, ldo);
    if (memcmp(expected, out - margin, whole) != 0)
        fail("form %d: typesize %d, %ld x %ld, ld %ld and %ld, offset %d", form, t.size, m, n, ldi,
             ldo, t.offset);
}

static void check_each_form(copy_case t)
{
    for (int form = 0; form < COUNT(FORMS); form++)
        check(t, form);
}

/* Each of these earns one complaint, except the empty ones. */
static void check_invalid_requests(void)
{
    char *out = expected, *in = input_end - PAGE;
    memcpy(out, in - PAGE, PAGE);
    libxsmm_matcopy(out, in, 0, 4, 3, 4, 4);
    libxsmm_matcopy(out, in, 8, -4, 3, 4, 4);
    libxsmm_matcopy(out, in, 8, 4, 3, 3, 4);
    libxsmm_matcopy_omp(out, NULL, 8, 4, 3, 4, 3);
    libxsmm_matcopy(NULL, in, 8, 4, 3, 4, 4);
    libxsmm_matcopy(out, out, 8, 4, 3, 4, 5);
    libxsmm_otrans(out, in, 8, 3, -4, 3, 4);
    libxsmm_otrans(out, NULL, 8, 3, 4, 3, 4);
    libxsmm_otrans_omp(out, in, 8, 3, 4, 3, 3);
    libxsmm_otrans(out, out, 8, 3, 4, 4, 4);
    libxsmm_itrans(out, 8, 3, 4, 4);
    libxsmm_itrans(out, 8, 4, 4, 3);
    libxsmm_matcopy(out, in, 8, 0, 3, 0, 0);
    libxsmm_otrans(NULL, NULL, 8, 3, 0, 3, 0);
    if (memcmp(out, in - PAGE, PAGE) != 0)
        fail("an invalid request wrote");
}

int main(void)
{
    static const int SIZES[] = {1, 2, 3, 4, 8, 12, 16, 40, 300}, EDGES[] = {1, 2, 7, 8, 9, 20, 33};
    /* Large enough for threads, and most for streaming, with columns at each place in a line. */
    static const copy_case LARGE[] = {
        {8, 1100, 517, 1, 0},  {8, 160, 4000, 0, 16}, {8, 768, 768, 0, 0}, {8, 800, 700, 0, 3},
        {4, 1030, 1101, 2, 4}, {16, 523, 530, 1, 16}, {1, 900, 801, 1, 0}, {24, 300, 290, 0, 0},
        {8, 3, 200000, 1, 0},  {4, 200000, 3, 1, 0}};
    catch_crashes();
    input_end = guarded_end();
    output_end = guarded_end();
    expected = guarded_end() - SPACE;
    for (uint64_t i = 1, state = 1; i <= SPACE; i++)
        *(input_end - i) = (char)((state = state * 6364136223846793005U + 1) >> 56);

    for (int s = 0; s < COUNT(SIZES); s++)
        for (int i = 0; i < COUNT(EDGES); i++)
            for (int j = 0; j < COUNT(EDGES); j++)
                for (int padding = 0; padding <= 1; padding++)
                    check_each_form((copy_case){SIZES[s], EDGES[i], EDGES[j], padding, padding});
    for (int i = 0; i < COUNT(LARGE); i++)
        check_each_form(LARGE[i]);
    check_invalid_requests();
    return ok("copies and transposes of nine element sizes");
}
