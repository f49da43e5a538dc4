/* Runs the program as if nothing stood between it and its caller. */
#ifndef XSMM_LAUNCH_H
#define XSMM_LAUNCH_H

#include <stdbool.h>

typedef struct {
    bool started;
    int status; /* as from waitpid */
    double seconds, cpu_seconds;
} outcome;

/* From here on signals wait for `launch` to pass them on, until `release_signals`. */
void hold_signals(void);
void release_signals(void);

/* Runs the tail of our own argv, in the current environment. If that cannot start, complains and
 * has a shell's status. */
outcome launch(char **argv);

/* Returns the program's exit status, or dies by the same signal. */
int end_like(const outcome *o);

#endif
