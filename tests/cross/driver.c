/* Usage: suites [-]PATTERN...
 *
 * Runs the tests whose SUITE/NAME matches a pattern, each in a process of its own. A later pattern
 * with a minus leaves some out again, which is reported. */
#include <criterion/criterion.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TESTS = 256 };

static struct {
    const char *name;
    void (*body)(void);
    pid_t process;
} tests[MOST_TESTS];
static int count, failures;

void register_test(const char *name, void (*body)(void))
{
    cr_assert_lt(count, MOST_TESTS);
    tests[count].name = name;
    tests[count++].body = body;
}

void note_failure(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: failed:", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    failures++;
}

static bool is_wanted(const char *name, char **patterns)
{
    bool is_in = false, is_out = false;
    for (; *patterns; patterns++) {
        is_in |= fnmatch(*patterns, name, 0) == 0;
        is_out |= **patterns == '-' && fnmatch(*patterns + 1, name, 0) == 0;
    }
    if (is_in && is_out)
        fprintf(stderr, "SKIP %s\n", name);
    return is_in && !is_out;
}

static void start(int index)
{
    tests[index].process = fork();
    cr_assert(tests[index].process >= 0, "cannot fork");
    if (tests[index].process == 0) {
        failures = 0;
        tests[index].body();
        exit(failures ? EXIT_FAILURE : EXIT_SUCCESS);
    }
}

static void finish_one(void)
{
    int status = -1;
    const pid_t process = wait(&status);
    failures += status != 0;
    for (int i = 0; i < count; i++)
        if (status && tests[i].process == process)
            fprintf(stderr, "FAIL %s\n", tests[i].name);
}

int main(int argc, char **argv)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    int started = 0, finished = 0;
    for (int i = 0; i < count; i++)
        if (is_wanted(tests[i].name, argv + (argc > 0))) {
            for (; started - finished >= cores; finished++)
                finish_one();
            start(i);
            started++;
        }
    for (; finished < started; finished++)
        finish_one();
    printf("AArch64 with pages of %d KiB: %d of %d tests passed\n", getpagesize() / 1024,
           started - failures, started);
    return started && !failures ? EXIT_SUCCESS : EXIT_FAILURE;
}
