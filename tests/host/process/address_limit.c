/* Under a tight RLIMIT_AS, set before or after the first calls, products are still right. And the
   library leaves most of a modest limit to the program. */
#include "../support/check.h"
#include "../support/pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const long SLACK[] = {0, 16 << 10, 256 << 10, 4 << 20};

static void limit_to(rlim_t size)
{
    if (setrlimit(RLIMIT_AS, &(struct rlimit){size, size}))
        fail("cannot set the limit");
}

static size_t address_space_in_use(void)
{
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");

    if (!file || !fgets(line, sizeof line, file))
        fail("cannot read /proc/self/statm");
    fclose(file);
    return strtoul(line, NULL, 10) * PAGE;
}

static void run_under_tight_limit(int round)
{
    product large = cube('d', 65);

    allocate(&large);
    if (round >= COUNT(SLACK))
        check_tiny_shapes(0, 50);
    limit_to(address_space_in_use() + SLACK[round % COUNT(SLACK)]);
    check_tiny_shapes(0, 500);
    check_in_place(&large);
}

int main(int argc, char **argv)
{
    static void *volatile block;

    (void)argv;
    catch_crashes();
    if (argc == 1) {
        for (int round = 0; round < 2 * COUNT(SLACK); round++)
            in_child(run_under_tight_limit, round);
        limit_to(256 << 20);
        restart("limited");
    }
    check_tiny_shapes(0, 100);
    block = malloc(160 << 20);
    if (!block)
        fail("the program cannot allocate 160 MB under a 256 MB limit");
    return ok("with 0 to 4 MB to spare");
}
