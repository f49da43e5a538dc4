/* A CPU that we have no back end for. */
#include <string.h>

#include "jit/target.h"

const architecture *xs_architecture_detect(void)
{
    return xs_architecture_named("generic");
}

void xs_cpu_name(char name[CPU_NAME_BYTES])
{
    stpcpy(name, "unknown model, generation generic");
}

const generic_kernels *xs_generic_kernels(const target *t)
{
    (void)t;
    return &xs_generic_baseline;
}
