/* A signal to our process group, from a terminal or a batch system, reaches the program without
 * our help. Nothing marks it as such, so an idle process in the group tells us if it got one too.
 * Linux signals a group's youngest member first, so the witness knows before we ask. */
#ifndef XSMM_WITNESS_H
#define XSMM_WITNESS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    int line;
} witness;

/* All signals must be blocked. `argv` is the tail of our own. A witness that could not be started
 * has seen nothing. */
witness summon_witness(char **argv);

/* Each signal is confirmed once. */
bool witness_confirms(const witness *w, int number);

void dismiss_witness(const witness *w);

#endif
