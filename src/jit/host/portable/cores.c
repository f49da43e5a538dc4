#include "jit/code_memory.h"

/* An x86 core notices writes to instructions that it has fetched. */
bool xs_resynchronise_cores(void)
{
    return true;
}
