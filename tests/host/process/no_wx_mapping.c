/* No mapping, the stack included, is ever writable and executable at once. */
#include "../support/check.h"
#include "../support/pages.h"

#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

int main(int argc, char **argv)
{
    char line[PAGE];

    (void)argv;
    if (argc == 1) {
        /* Restarting makes the filter cover constructors too. */
        restrict_protection(PROT_WRITE | PROT_EXEC, SECCOMP_RET_TRAP);
        restart("filtered");
    }
    catch_crashes();
    check_tiny_shapes(0, 500);
    check_mix();

    FILE *maps = fopen("/proc/self/maps", "r");

    while (fgets(line, sizeof line, maps))
        if (!strncmp(strchr(line, ' ') + 2, "wx", 2))
            fail("writable and executable: %s", line);
    fclose(maps);
    return ok("none was requested or found");
}
