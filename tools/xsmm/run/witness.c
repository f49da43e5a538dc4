#include "witness.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Or else a signal to all that are named xsmm would pass for one to the group. */
static void drop_our_name(char **argv)
{
    while (argv[1])
        argv++;
    memset(program_invocation_name, 0, strchr(*argv, 0) - program_invocation_name);
    prctl(PR_SET_NAME, "signal-witness");
}

static _Noreturn void testify(int line)
{
    for (int number; recv(line, &number, sizeof number, 0) > 0;) {
        sigset_t just_this;

        sigemptyset(&just_this);
        sigaddset(&just_this, number);
        const bool seen = sigtimedwait(&just_this, NULL, &(struct timespec){0}) == number;

        send(line, &seen, sizeof seen, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS);
}

witness summon_witness(char **argv)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (witness){-1, -1};
    const witness w = {fork(), ends[0]};

    if (w.pid == 0) {
        close(ends[0]);
        drop_our_name(argv);
        testify(ends[1]);
    }
    close(ends[1]);
    return w;
}

bool witness_confirms(const witness *w, int number)
{
    bool seen = false;

    return send(w->line, &number, sizeof number, MSG_NOSIGNAL) > 0 &&
           recv(w->line, &seen, sizeof seen, 0) > 0 && seen;
}

void dismiss_witness(const witness *w)
{
    close(w->line);
    if (w->pid > 0)
        waitpid(w->pid, NULL, 0);
}
