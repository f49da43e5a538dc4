/* A call, compiling or not, preserves the callee-saved registers, MXCSR, the x87 control word and
   stack, and the direction flag. The products are exact, so not even a flag may be added. */
#include "../support/check.h"

#include <fenv.h>
#include <xmmintrin.h>

enum { DEFAULT = 0x1f80, FLUSH_TO_ZERO = 0x9fc0, TRUNCATE = 0x7f80, ALL_FLAGS = 0x1fbf };

/* Passes 15 words. Returns nonzero if a saved register or the direction flag changed. */
long call_with_sentinels(fortran_gemm *entry, const void *const *arguments);
__asm__(".text\n"
        "call_with_sentinels:\n"
        ".irp r,rbx,rbp,r12,r13,r14,r15\n push %\\r\n .endr\n"
        "mov %rdi, %rax; mov %rsi, %r10\n"
        ".irp i,14,13,12,11,10,9,8,7,6\n pushq 8*\\i(%r10)\n .endr\n"
        "mov (%r10), %rdi; mov 8(%r10), %rsi; mov 16(%r10), %rdx\n"
        "mov 24(%r10), %rcx; mov 32(%r10), %r8; mov 40(%r10), %r9\n"
        ".set mark, 0x1234500\n"
        ".irp r,rbx,rbp,r12,r13,r14,r15\n .set mark, mark+1; mov $mark, %\\r\n .endr\n"
        "call *%rax\n"
        "pushf; pop %rax; and $0x400, %rax; cld\n"
        ".irp r,r15,r14,r13,r12,rbp,rbx\n"
        "xor $mark, %\\r; or %\\r, %rax; .set mark, mark-1\n"
        ".endr\n"
        "add $72, %rsp\n"
        ".irp r,r15,r14,r13,r12,rbp,rbx\n pop %\\r\n .endr\n"
        "ret\n");

static bool registers_changed;

static void guarded_entry(FORTRAN_PARAMETERS)
{
    const void *const arguments[] = {transa,
                                     transb,
                                     m,
                                     n,
                                     k,
                                     alpha,
                                     a,
                                     lda,
                                     b,
                                     ldb,
                                     beta,
                                     c,
                                     ldc,
                                     (void *)transa_length,
                                     (void *)transb_length};

    registers_changed = call_with_sentinels(fortran_entry(latest_product.type), arguments);
}

static void check_state(const product *p, unsigned mode)
{
    fenv_t before, after;

    fill_all(p);
    _mm_setcsr(mode);
    fegetenv(&before);
    call_fortran(p, guarded_entry);
    fegetenv(&after);
    _mm_setcsr(DEFAULT);
    if (registers_changed)
        fail("a callee-saved register or the direction flag changed");
    if (after.__mxcsr != before.__mxcsr)
        fail("MXCSR changed from %#x to %#x", before.__mxcsr, after.__mxcsr);
    if (after.__control_word != before.__control_word || after.__tags != before.__tags)
        fail("the x87 state changed");
    verify(p);
}

int main(void)
{
    static const unsigned MODES[] = {DEFAULT, FLUSH_TO_ZERO, TRUNCATE, ALL_FLAGS};

    catch_crashes();
    for (int i = 0; i < 200; i++) {
        product p =
            i % 10 == 9 ? shape(KINDS[i / 10 % ALL_KINDS], 23 + i / 4, 61, 64) : tiny_shape(i);

        allocate(&p);
        check_state(&p, MODES[i % COUNT(MODES)]);
        check_state(&p, MODES[(i + 1) % COUNT(MODES)]);
        release(&p);
    }
    return ok("registers and floating-point state survive");
}
