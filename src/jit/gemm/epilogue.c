#include "jit/gemm/epilogue.h"

/* Registers that hold a scalar in every lane; `imaginary` is negated in the odd ones. */
typedef struct {
    int real, imaginary;
} scalar_registers;

typedef struct {
    ir_program *ir;
    const gemm_problem *p;
    uint64_t free; /* one bit a register */
    scalar_registers alpha, beta;
} epilogue;

static int take(epilogue *e)
{
    const int number = __builtin_ctzll(e->free);
    e->free &= e->free - 1;
    return number;
}

static void give(epilogue *e, int number)
{
    e->free |= 1ULL << number;
}

/* 1 in the even lanes, -1 in the odd. */
static int load_signs(epilogue *e, int width)
{
    static const float SINGLE[] = {1, -1};
    static const double DOUBLE[] = {1, -1};
    const int signs = take(e), bytes = 2 * e->ir->real_bytes;
    const void *pair = bytes == sizeof SINGLE ? (const void *)SINGLE : DOUBLE;
    ir_load(e->ir, width, signs, xs_ir_constant(e->ir, pair, bytes));
    return signs;
}

/* Joins A * Re(b) and A * Im(b). Conjugation only changes signs here. */
static int merge(epilogue *e, int width, int by_real, int by_imaginary, int signs)
{
    const bool bar_a = e->p->transa == TRANS_CONJUGATE, bar_b = e->p->transb == TRANS_CONJUGATE;
    ir_compute(e->ir, IR_SWAP_PAIRS, width, by_imaginary, by_imaginary, by_imaginary);
    if (!bar_a || bar_b)
        ir_compute(e->ir, bar_a == bar_b ? IR_FNMA : IR_FMA, width, by_real, by_imaginary, signs);
    if (bar_a && bar_b)
        ir_zero(e->ir, by_imaginary);
    if (bar_a)
        ir_compute(e->ir, IR_FMA, width, by_imaginary, by_real, signs);
    give(e, bar_a ? by_real : by_imaginary);
    return bar_a ? by_imaginary : by_real;
}

static scalar_registers load_scalar(epilogue *e, int width, place at, int signs)
{
    const int bytes = e->ir->real_bytes;
    scalar_registers z = {.real = take(e)};
    ir_load(e->ir, width, z.real, ir_at(e->ir, at.base, at.offset, bytes));
    if (is_complex(e->p->type)) {
        z.imaginary = take(e);
        ir_emit(e->ir, (ir_op){IR_MUL, width, z.imaginary, signs, z.imaginary,
                               .at = ir_at(e->ir, at.base, at.offset + bytes, bytes)});
    }
    return z;
}

/* dst = z * x for IR_MUL, or dst += z * x for IR_FMA. Uses up x and returns dst. */
static int scale(epilogue *e, ir_code code, int width, int dst, int x, scalar_registers z)
{
    ir_compute(e->ir, code, width, dst, x, z.real);
    if (is_complex(e->p->type)) {
        ir_compute(e->ir, IR_SWAP_PAIRS, width, x, x, x);
        ir_compute(e->ir, IR_FNMA, width, dst, x, z.imaginary);
    }
    if (x != dst)
        give(e, x);
    return dst;
}

static int times(epilogue *e, int width, int x, scalar_registers z)
{
    return scale(e, IR_MUL, width, is_complex(e->p->type) ? take(e) : x, x, z);
}

/* Returns the register with the new value of the slice of C at `at`. */
static int update(epilogue *e, slice s, int sum, place at)
{
    const bool plain_sum = e->p->alpha == SCALAR_ONE;
    if (e->p->beta == SCALAR_ZERO)
        return plain_sum ? sum : times(e, s.width, sum, e->alpha);

    int old = take(e);
    if (plain_sum && e->p->beta == SCALAR_ONE) {
        xs_slice_compute(e->ir, s, (ir_op){IR_ADD, .dst = sum, .x = sum, .y = old}, at);
    } else {
        xs_slice_load(e->ir, s, old, at);
        if (e->p->beta == SCALAR_OTHER)
            old = times(e, s.width, old, e->beta);
        if (!plain_sum)
            return scale(e, IR_FMA, s.width, old, sum, e->alpha);
        ir_compute(e->ir, IR_ADD, s.width, sum, sum, old);
    }
    give(e, old);
    return sum;
}

/* Finds each sum's register, and loads the scalars. */
static void prepare(epilogue *e, const tile_output *out, int sums[])
{
    const int rows = out->rows.count, width = out->rows.shapes[0].width;
    const bool complex_type = is_complex(e->p->type);
    const int signs = complex_type ? load_signs(e, width) : 0;
    for (int j = 0; j < out->columns; j++)
        for (int i = 0; i < rows; i++)
            sums[j * rows + i] = complex_type
                                     ? merge(e, out->rows.shapes[i].width, 2 * j * rows + i,
                                             (2 * j + 1) * rows + i, signs)
                                     : j * rows + i;
    if (e->p->alpha == SCALAR_OTHER)
        e->alpha = load_scalar(e, width, out->alpha, signs);
    if (e->p->beta == SCALAR_OTHER)
        e->beta = load_scalar(e, width, out->beta, signs);
    if (complex_type)
        give(e, signs);
}

/* A slice in two pieces takes one store if its spare lanes may fall on the next column, which is
 * written afterwards and never read. */
static bool may_spill(const gemm_problem *p, const tile_side *rows)
{
    const slice s = rows->shapes[0];
    return p->beta == SCALAR_ZERO && rows->step == s.bytes && s.high == s.bytes - s.width / 2;
}

void xs_epilogue(ir_program *ir, const gemm_problem *p, const tile_output *out)
{
    const tile_side *rows = &out->rows;
    const int accumulators = rows->count * out->columns * reals_per_element(p->type);
    epilogue e = {.ir = ir, .p = p, .free = ~0ULL << accumulators};
    int sums[MAX_FACTORS];
    prepare(&e, out, sums);
    for (int j = 0; j < out->columns; j++) {
        /* The last two slices may overlap, so the whole column is read before it is written. */
        int *column = sums + j * rows->count;
        for (int i = 0; i < rows->count; i++)
            column[i] = update(&e, rows->shapes[i], column[i], factor_at(rows, i, j));
        const slice whole = {rows->shapes[0].width, rows->shapes[0].width};
        const bool spills = j + 1 < out->columns && may_spill(p, rows);
        for (int i = 0; i < rows->count; i++)
            xs_slice_store(ir, spills ? whole : rows->shapes[i], column[i], factor_at(rows, i, j));
    }
}
