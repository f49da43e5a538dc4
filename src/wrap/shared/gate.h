/* Stands around every use of the loader's lock. A signal handler that multiplies or jumps away must
 * not find the lock half taken, and fork must not copy it taken: the C library does not release it
 * in the child. Every wait here is bounded. */
#ifndef XS_GATE_H
#define XS_GATE_H

#include <signal.h>

typedef struct {
    sigset_t hosts_mask;
} gate_pass;

void xs_gate_enter(gate_pass *pass);
void xs_gate_leave(const gate_pass *pass);

#endif
