/* qemu refuses to remap 0 bytes, which would leave chunks of code untested. This stands in for
 * that one use of mremap, on a mapping that is still empty. */
#include <sys/mman.h>
#include <unistd.h>

void *mremap(void *first, size_t old_size, size_t size, int flags, ...)
{
    const int rights = PROT_READ | PROT_EXEC;
    const int file = old_size == 0 && flags == MREMAP_MAYMOVE ? memfd_create("code", 0) : -1;
    if (file < 0)
        return MAP_FAILED;
    void *second = MAP_FAILED;
    if (ftruncate(file, (off_t)size) == 0 &&
        mmap(first, size, rights, MAP_SHARED | MAP_FIXED, file, 0) == first)
        second = mmap(NULL, size, rights, MAP_SHARED, file, 0);
    close(file);
    return second;
}
