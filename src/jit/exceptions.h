/* For arithmetic of our own, which must neither trap nor leave flags. fenv.h would need libm. */
#ifndef XS_EXCEPTIONS_H
#define XS_EXCEPTIONS_H

/* Turns the traps off, and returns the state to restore. */
static inline unsigned hold_exceptions(void)
{
    const unsigned state = __builtin_ia32_stmxcsr(), all_masked = 0x1f80;
    __builtin_ia32_ldmxcsr(state | all_masked);
    return state;
}

static inline void restore_exceptions(unsigned state)
{
    __builtin_ia32_ldmxcsr(state);
}

#endif
