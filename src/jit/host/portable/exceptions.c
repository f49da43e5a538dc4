/* A program that enables traps or reads flags has libm, so we can borrow from it. */
#include "jit/exceptions.h"

#pragma weak feholdexcept
#pragma weak fesetenv

fenv_t xs_hold_exceptions(void)
{
    fenv_t state = {0};
    if (feholdexcept && fesetenv)
        feholdexcept(&state);
    return state;
}

void xs_restore_exceptions(const fenv_t *state)
{
    if (feholdexcept && fesetenv)
        fesetenv(state);
}
