/* Keeps fork from copying the loader's lock while one of our threads holds it: the C library does
 * not release that lock in the child. Every wait here is bounded. */
#ifndef XS_FORK_GATE_H
#define XS_FORK_GATE_H

void xs_fork_gate_enter(void);
void xs_fork_gate_leave(void);

#endif
