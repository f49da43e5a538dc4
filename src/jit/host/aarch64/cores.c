#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "jit/code_memory.h"

static bool membarrier(int command)
{
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}

/* Linux interrupts the cores that run our threads, once the process has registered for that. */
bool xs_resynchronise_cores(void)
{
    return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE) ||
           (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE) &&
            membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE));
}
