/* kernels LIBRARY <CASES: runs generated kernels against libxsmm_xgemm. A case is the generator's
   arguments without FILE and MATRIX; a sparse kernel's pattern is in the file of its name. */
#include "../support/harness.h"
#include "../support/pages.h"

#include <dlfcn.h>
#include <libxsmm.h>

enum { KIND, NAME, M, N, K, LDA, LDB, LDC, ALPHA, BETA, ARCH = 12, PRECISION = 14, WORDS };
enum { ROOM = 1 << 18 };

typedef void kernel(const void *, const void *, void *, const void *, const void *, const void *);

static char words[WORDS][32];
static bool is_double, is_rounded;

static int number(int word)
{
    return (int)strtol(words[word], NULL, 10);
}

static void put_real(void *array, int i, double value)
{
    if (is_double)
        ((double *)array)[i] = value;
    else
        ((float *)array)[i] = (float)value;
}

static double real_at(const void *array, int i)
{
    return is_double ? ((const double *)array)[i] : ((const float *)array)[i];
}

/* It ends at a guard page. Small integers give the same sums in any order, fused or not. */
static void *operand(int place, int count, bool is_unread)
{
    static char *rooms[3];
    static unsigned state = 1;
    if (!rooms[place])
        make_accessible(rooms[place] = reserve(ROOM + PAGE), ROOM);
    void *array = rooms[place] + ROOM - count * (is_double ? sizeof(double) : sizeof(float));
    for (int i = 0; i < count; i++)
        put_real(array, i, is_unread ? NAN : (rand_r(&state) % 19 - 9) / (is_rounded ? 7.0 : 1));
    return array;
}

static int next_integer(FILE *file)
{
    char word[32];
    if (fscanf(file, "%31s", word) != 1)
        fail("%s: the pattern ends early", words[NAME]);
    return (int)strtol(word, NULL, 10);
}

/* Returns the packed values, and spreads them over `full`, which is rows by columns. */
static void *sparse_operand(int place, void *full, int rows, int columns)
{
    FILE *file = fopen(words[NAME], "r");
    char banner[80];
    if (!file || !fgets(banner, sizeof banner, file))
        fail("%s: no pattern", words[NAME]);
    next_integer(file);
    next_integer(file);
    const int count = next_integer(file);
    void *values = operand(place, count, false);
    memset(full, 0, ROOM);
    for (int i = 0; i < count; i++) {
        const int row = next_integer(file) - 1, column = next_integer(file) - 1;
        next_integer(file);
        if (row < rows && column < columns)
            put_real(full, row + column * rows, real_at(values, i));
    }
    fclose(file);
    return values;
}

static void check(kernel *run)
{
    static double full[ROOM / sizeof(double)], expected[ROOM / sizeof(double)], alpha, beta;
    const libxsmm_datatype type = is_double ? LIBXSMM_DATATYPE_F64 : LIBXSMM_DATATYPE_F32;
    const int m = number(M), n = number(N), k = number(K);
    const int lda = number(LDA), ldb = number(LDB), ldc = number(LDC);
    const bool by_rows = !strcmp(words[KIND], "sparse_csr");
    put_real(&alpha, 0, strtod(words[ALPHA], NULL));
    put_real(&beta, 0, strtod(words[BETA], NULL));

    const int in_b = by_rows ? ldb * (k - 1) + n : ldb * (n - 1) + k;
    const int in_c = by_rows ? ldc * (m - 1) + n : ldc * (n - 1) + m;
    const void *a =
        lda ? operand(0, lda * (k - 1) + m, !real_at(&alpha, 0)) : sparse_operand(0, full, m, k);
    const void *b = ldb ? operand(1, in_b, !real_at(&alpha, 0)) : sparse_operand(1, full, k, n);
    void *c = operand(2, in_c, !real_at(&beta, 0));
    for (int i = 0; i < in_c; i++)
        put_real(expected, i, real_at(c, i));
    if (by_rows)
        libxsmm_xgemm(type, type, "N", "T", &n, &m, &k, &alpha, b, &ldb, full, &m, &beta, expected,
                      &ldc);
    else
        libxsmm_xgemm(type, type, "N", "N", &m, &n, &k, &alpha, lda ? a : full, lda ? &lda : &m,
                      ldb ? b : full, ldb ? &ldb : &k, &beta, expected, &ldc);

    run(a, b, c, NULL, NULL, NULL);
    for (int i = 0; i < in_c; i++) {
        const double found = real_at(c, i), right = real_at(expected, i);
        const bool same_sign = !is_rounded || !signbit(found) == !signbit(right);
        if (!(found == right && same_sign) && !(isnan(found) && isnan(right)))
            fail("%s: C[%d] is %a, not %a", words[NAME], i, found, right);
    }
}

static bool read_case(void)
{
    for (int i = 0; i < WORDS; i++)
        if (scanf("%31s", words[i]) != 1)
            return false;
    return true;
}

static int needed_architecture(void)
{
    return !strcmp(words[ARCH], "aarch64")  ? LIBXSMM_AARCH64_V81
           : !strcmp(words[ARCH], "skx")    ? LIBXSMM_X86_AVX512_SKX
           : strstr("hsw knl", words[ARCH]) ? LIBXSMM_X86_AVX2
           : !strcmp(words[ARCH], "snb")    ? LIBXSMM_X86_AVX
                                            : LIBXSMM_TARGET_ARCH_GENERIC;
}

int main(int argc, char **argv)
{
    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    int all = 0, ran = 0;
    for (; library && read_case(); all++) {
        kernel *run = (kernel *)dlsym(library, words[NAME]);
        if (!run)
            fail("%s is missing", words[NAME]);
        is_double = !strcmp(words[PRECISION], "DP");
        is_rounded = words[KIND][0] == 'd' && needed_architecture() >= LIBXSMM_X86_AVX2;
        if (needed_architecture() <= libxsmm_cpuid(NULL)) {
            check(run);
            ran++;
        }
    }
    if (!ran)
        fail("no kernel ran");
    printf("ok: %d kernels compile, and the %d that this CPU can run are right\n", all, ran);
}
