#include "sweep.h"

#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { MAX_POINTS = 100000 };

static const blas_routine *routine_of(const options *o)
{
    const char *name = o->of[OPTION_FUNCTION].text, *precision = o->of[OPTION_PRECISION].text;
    const blas_routine *routine = ROUTINES;
    while (routine->name && strcmp(routine->name, name) != 0)
        routine++;
    if (!routine->name)
        usage_error("--function: there is no routine '%s' here", name);
    if (!strstr(routine->precisions, precision))
        usage_error("--precision %s contradicts --function %s: BLAS has no %s%s", precision, name,
                    precision, name);
    return routine;
}

/* Scripts pass every option to every routine, so one that does not apply is no error. */
static bool uses_size(const options *o, int size)
{
    return takes(routine_of(o), ARG_M + size);
}

int64_t sweep_length(const options *o)
{
    int64_t length = 1;
    option_id leader = OPTION_M;
    for (option_id id = OPTION_M; id <= OPTION_K; id++) {
        const int64_t count = o->of[id].count;
        if (count == 1 || !uses_size(o, id))
            continue;
        if (count > MAX_POINTS)
            usage_error("%s has more than %d sizes", option_name(id), MAX_POINTS);
        if (length > 1 && count != length)
            usage_error("%s has %ld sizes and %s has %ld, but ranges advance together",
                        option_name(leader), length, option_name(id), count);
        length = count;
        leader = id;
    }
    for (option_id id = OPTION_M; id <= OPTION_K; id++)
        if (length == 1 && o->of[id].count > 1)
            usage_error("%s is a range, but %s has no such size", option_name(id),
                        routine_of(o)->name);
    return length;
}

static int64_t size_of(const blas_call *call, dimension d)
{
    const int64_t m = call->sizes[DIM_M], n = call->sizes[DIM_N];
    const bool is_transposed = call->transa != TRANS_NONE;
    const int64_t sizes[DIMENSIONS] = {
        [DIM_M] = m,
        [DIM_N] = n,
        [DIM_K] = call->sizes[DIM_K],
        [DIM_SIDE] = call->is_right ? n : m,
        [DIM_OP_M] = is_transposed ? n : m,
        [DIM_OP_N] = is_transposed ? m : n,
        [DIM_VECTOR] = 1,
    };
    return sizes[d];
}

/* Column-major BLAS cannot conjugate A without transposing it. Like CBLAS, we then have it compute
 * the conjugate of the whole equation, so vectors lie in memory conjugated. */
static matrix vector_of(const blas_call *call, int64_t length)
{
    return (matrix){NULL,   call->type,
                    length, 1,
                    length, .is_conjugated = call->is_row_major && call->transa == TRANS_CONJUGATE};
}

static matrix operand_of(const options *o, const blas_call *call, operand_id id)
{
    const operand_form *form = &call->routine->operands[id];
    if (form->columns == DIM_VECTOR)
        return vector_of(call, size_of(call, form->rows));
    const transposition trans = form->transposition == ARG_TRANSA   ? call->transa
                                : form->transposition == ARG_TRANSB ? call->transb
                                                                    : TRANS_NONE;
    matrix x = {
        .type = call->type,
        .rows = size_of(call, form->rows),
        .columns = size_of(call, form->columns),
        .by_rows = call->is_row_major != (trans != TRANS_NONE),
        .structure = form->structure,
        .is_lower = call->is_lower != (trans != TRANS_NONE),
        .has_unit_diagonal = call->has_unit_diagonal,
        .is_conjugated = trans == TRANS_CONJUGATE,
    };
    const int64_t tight = x.by_rows ? x.columns : x.rows, ld = o->of[OPTION_LDA + id].integer;
    if (ld && ld < tight)
        usage_error("%s is %ld, but must be 0 or at least %ld for these sizes in %s-major order",
                    option_name(OPTION_LDA + id), ld, tight, call->is_row_major ? "row" : "column");
    x.ld = ld ? ld : tight;
    return x;
}

static transposition transposition_of(const options *o, option_id id)
{
    static const transposition LETTERS[] = {TRANS_NONE, TRANS_PLAIN, TRANS_CONJUGATE};
    const blas_routine *routine = routine_of(o);
    const transposition letter = LETTERS[o->of[id].integer];
    if (letter == TRANS_CONJUGATE && id == OPTION_TRANSA &&
        is_complex(o->of[OPTION_PRECISION].integer) &&
        routine->operands[OPERAND_C].structure == SYMMETRIC)
        usage_error("--transposeA 2 contradicts complex %s, which cannot conjugate", routine->name);
    return takes(routine, ARG_TRANSA + id - OPTION_TRANSA) ? letter : TRANS_NONE;
}

static double scalar_of(const options *o, option_id id)
{
    const double value = o->of[id].real;
    return real_bytes(o->of[OPTION_PRECISION].integer) == 4 ? (float)value : value;
}

blas_call call_at(const options *o, int64_t point)
{
    const blas_routine *routine = routine_of(o);
    blas_call call = {
        .routine = routine,
        .type = o->of[OPTION_PRECISION].integer,
        .is_row_major = o->of[OPTION_ORDER].integer == 0,
        .is_right = takes(routine, ARG_SIDE) && o->of[OPTION_SIDE].integer == 1,
        .is_lower = o->of[OPTION_UPLO].integer == 1,
        .has_unit_diagonal = o->of[OPTION_DIAG].integer == 0,
        .transa = transposition_of(o, OPTION_TRANSA),
        .transb = transposition_of(o, OPTION_TRANSB),
        .alpha = scalar_of(o, OPTION_ALPHA),
        .beta = takes(routine, ARG_BETA) ? scalar_of(o, OPTION_BETA) : 0,
    };
    for (int i = 0; i < ALL_SIZES; i++) {
        const option_value *size = &o->of[OPTION_M + i];
        if (uses_size(o, i))
            call.sizes[i] = size->integer + min_of(point, size->count - 1) * size->step;
    }
    for (operand_id id = 0; id < OPERANDS; id++)
        if (takes(routine, ARG_A + id)) {
            call.operands[id] = operand_of(o, &call, id);
            call.offsets[id] = o->of[OPTION_OFFA + id].integer;
        }
    return call;
}

/* Frees `text`. */
static char *with_setting(char *text, const char *name, const char *value)
{
    char *longer = formatted("%s%s%s=%s", text, *text ? " " : "", name, value);
    free(text);
    return longer;
}

char *sizes_text(const options *o)
{
    static const char *const NAMES[ALL_SIZES] = {"m", "n", "k"};
    char *text = allocated(strdup(""));
    for (int i = 0; i < ALL_SIZES; i++)
        if (uses_size(o, i))
            text = with_setting(text, NAMES[i], o->of[OPTION_M + i].text);
    return text;
}

char *call_text(const options *o)
{
    static const struct {
        option_id option;
        argument argument;
    } SHOWN[] = {
        {OPTION_TRANSA, ARG_TRANSA}, {OPTION_TRANSB, ARG_TRANSB}, {OPTION_SIDE, ARG_SIDE},
        {OPTION_UPLO, ARG_UPLO},     {OPTION_DIAG, ARG_DIAG},     {OPTION_ALPHA, ARG_ALPHA},
        {OPTION_BETA, ARG_BETA},
    };
    const blas_routine *routine = routine_of(o);
    char *text = formatted("%s%s, %s-major,", o->of[OPTION_PRECISION].text, routine->name,
                           o->of[OPTION_ORDER].integer ? "column" : "row");
    for (int i = 0; i < XS_COUNT(SHOWN); i++)
        if (takes(routine, SHOWN[i].argument))
            text = with_setting(text, option_name(SHOWN[i].option) + strlen("--"),
                                o->of[SHOWN[i].option].text);
    return text;
}
