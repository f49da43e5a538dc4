/* A signal handler on an 8 KiB alternate stack, the traditional SIGSTKSZ, can repeat a small
   transposed product. */
#include "../support/check.h"
#include "../support/pages.h"

#include <signal.h>
#include <sys/auxv.h>

enum { STACK_BYTES = 8 << 10, SPARE_BYTES = 2 << 10, GUARD_BYTES = 1 << 20 };

static product transposed;

static void multiply(int number)
{
    (void)number;
    call(&transposed);
}

int main(void)
{
    const stack_t stack = {reserve(GUARD_BYTES + STACK_BYTES) + GUARD_BYTES, 0, STACK_BYTES};

    if (getauxval(AT_MINSIGSTKSZ) + SPARE_BYTES > STACK_BYTES)
        skip("this CPU's signal frame leaves less than 2 KiB");
    make_accessible(stack.ss_sp, stack.ss_size);
    if (sigaltstack(&stack, NULL))
        fail("sigaltstack failed");
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = multiply, .sa_flags = SA_ONSTACK}, NULL);
    for (const char *type = "sdcz"; *type; type++) {
        transposed = shape((char[]){*type, 'T', 'N'}, 3, 2, 4);
        allocate(&transposed);
        call_and_verify(&transposed); /* Lazy binding alone would overflow the small stack. */
        fill(&transposed, C);
        raise(SIGUSR1);
        verify(&transposed);
        release(&transposed);
    }
    return ok("8 KiB was enough");
}
