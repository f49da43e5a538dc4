#include "wrap/no_blas.h"

#include "policy/dispatch.h"
#include "policy/output.h"
#include "wrap/arguments.h"

/* The program's own handlers, if it has them. */
__attribute__((weak)) void xerbla_(const char *name, const int64_t *position, size_t length);
__attribute__((weak)) void cblas_xerbla(int64_t position, const char *name, const char *format,
                                        ...);

static void print_error(const char *name, int position)
{
    char bytes[96];
    text line = {bytes, sizeof bytes};
    xs_print(&line, " ** On entry to %s parameter number %2d had an illegal value\n", name,
             position);
    xs_write_stderr(&line);
}

/* Returns the position of a bad argument, or computes the product and returns 0. */
static int compute(const gemm_call *call)
{
    const int position = invalid_argument(&call->problem);
    if (position)
        count_forwarded(PATH_INVALID);
    else
        xs_dispatch_alone(call);
    return position;
}

void xs_fortran_without_blas(const gemm_call *call)
{
    const int64_t position = compute(call);
    char name[] = "?GEMM ";
    name[0] = (char)(type_letter(call->problem.type) - 'a' + 'A');
    if (position && xerbla_)
        xerbla_(name, &position, sizeof name - 1);
    else if (position)
        print_error(name, (int)position);
}

/* CBLAS has the order in front, and a row-major problem has had its operands exchanged. */
static int cblas_position(int position, int order)
{
    static const int EXCHANGED[] = {
        [1] = 2, [2] = 1, [3] = 4, [4] = 3, [5] = 5, [8] = 10, [10] = 8, [13] = 13};
    return order == CBLAS_COLUMN_MAJOR ? position + 1
           : order == CBLAS_ROW_MAJOR  ? EXCHANGED[position] + 1
                                       : 1;
}

void xs_cblas_without_blas(const gemm_call *call, int order)
{
    const int position = compute(call);
    char name[] = "cblas_?gemm";
    *strchr(name, '?') = type_letter(call->problem.type);
    if (position && cblas_xerbla)
        cblas_xerbla(cblas_position(position, order), name, "");
    else if (position)
        print_error(name, cblas_position(position, order));
}
