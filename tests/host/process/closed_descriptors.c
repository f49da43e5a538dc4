/* Like a daemon, the program closes every descriptor and reuses the numbers for its own files.
   These stay open and empty, and the library does not take a closed stdin, stdout or stderr. */
#include "../support/check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *reuse_descriptors(void)
{
    int files[16];
    struct stat status;

    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            return "the library took a standard descriptor";
    for (int i = 0; i < COUNT(files); i++)
        files[i] = open("data", O_RDWR | O_CREAT, 0600);
    check_tiny_shapes(0, 600);
    check_large();
    for (int i = 0; i < COUNT(files); i++)
        if (fstat(files[i], &status) || status.st_size)
            return "the program's file was closed or written to";
    return NULL;
}

static void run_as_daemon(int earlier_shapes)
{
    const int saved_stdout = fcntl(STDOUT_FILENO, F_DUPFD, 900);

    check_tiny_shapes(0, earlier_shapes);
    for (int descriptor = 0; descriptor < saved_stdout; descriptor++)
        close(descriptor);
    check_tiny_shapes(0, 100);

    const char *problem = reuse_descriptors();

    if (problem) {
        dup2(saved_stdout, STDOUT_FILENO);
        fail("%s", problem);
    }
}

int main(void)
{
    struct stat status;

    catch_crashes();
    in_child(run_as_daemon, 100);
    in_child(run_as_daemon, 0);
    if (stat("data", &status) || status.st_size)
        fail("the program's file was written to at exit");
    return ok("the program's descriptors were left alone");
}
