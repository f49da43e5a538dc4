/* The emulator is the interpreter here. Guard pages check the accesses, and this file checks the
 * landing pad and the calling convention. */
#include "support/interpreter.h"

#include <sys/mman.h>
#include <unistd.h>

bool call_watched(const void *kernel, void *const arguments[KERNEL_ARGUMENTS]);

const char *interpret(const code_buffer *code, bool has_avx512,
                      const region arguments[KERNEL_ARGUMENTS])
{
    (void)has_avx512;
    const size_t size = round_up((int64_t)code->size, getpagesize());
    uint8_t *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return "no memory";
    memcpy(pages, code->bytes, code->size);
    __builtin___clear_cache((char *)pages, (char *)pages + size);

    void *starts[KERNEL_ARGUMENTS];
    for (int i = 0; i < KERNEL_ARGUMENTS; i++)
        starts[i] = arguments[i].start;
    const char *fault = NULL;
    if (mprotect(pages, size, PROT_READ | PROT_EXEC | PROT_BTI) != 0)
        fault = "no branch protection";
    else if (!call_watched(pages + code->entry, starts))
        fault = "a register was not preserved";
    munmap(pages, size);
    return fault;
}
