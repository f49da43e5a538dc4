/* A sandbox denies getpid, so parent and child look alike. The kernels that the child compiles must
   not overwrite those that the parent compiled after the fork. */
#include "../support/check.h"
#include "../support/pages.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHAPES = 20 };

int main(void)
{
    int turn[2], status;
    char byte;

    catch_crashes();
    restrict_system_call(SYS_getpid, SECCOMP_RET_ERRNO | EPERM);
    check_tiny_shapes(0, SHAPES);
    if (pipe(turn))
        fail("cannot make a pipe");
    if (fork() == 0) {
        close(turn[1]);
        if (read(turn[0], &byte, 1) != 0)
            fail("cannot wait for the parent");
        check_tiny_shapes(1000, SHAPES);
        return 0;
    }
    check_tiny_shapes(SHAPES, SHAPES);
    close(turn[1]);
    if (wait(&status) < 0 || status)
        fail("the child failed");
    check_tiny_shapes(0, 2L * SHAPES);
    return ok("the parent's kernels survived");
}
