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

static void reject_fortran(scalar_type type, int64_t position)
{
    char name[] = "?GEMM ";
    name[0] = (char)(type_letter(type) - 'a' + 'A');
    if (xerbla_)
        xerbla_(name, &position, sizeof name - 1);
    else
        print_error(name, (int)position);
}

/* CBLAS has the order in front, and a row-major problem has had its operands exchanged. */
static int cblas_position(int position, int64_t order)
{
    static const int EXCHANGED[] = {
        [1] = 2, [2] = 1, [3] = 4, [4] = 3, [5] = 5, [8] = 10, [10] = 8, [13] = 13};
    if (order == CBLAS_ROW_MAJOR)
        return EXCHANGED[position] + 1;
    return order == CBLAS_COLUMN_MAJOR ? position + 1 : 1;
}

static void reject_cblas(scalar_type type, int position)
{
    char name[] = "cblas_?gemm";
    *strchr(name, '?') = type_letter(type);
    if (cblas_xerbla)
        cblas_xerbla(position, name, "");
    else
        print_error(name, position);
}

void xs_without_blas(const gemm_call *call, int64_t order)
{
    const int position = invalid_argument(&call->problem);
    if (!position) {
        xs_dispatch_alone(call);
        return;
    }
    count_forwarded(PATH_INVALID);
    if (order == NO_ORDER)
        reject_fortran(call->problem.type, position);
    else
        reject_cblas(call->problem.type, cblas_position(position, order));
}
