/* For arithmetic of our own, which must neither trap nor leave flags. The functions of fenv.h would
 * need libm, so each host has its own. */
#ifndef XS_EXCEPTIONS_H
#define XS_EXCEPTIONS_H

#include <fenv.h>

/* Turns the traps off, and returns the state to restore. */
fenv_t xs_hold_exceptions(void);
void xs_restore_exceptions(const fenv_t *state);

#endif
