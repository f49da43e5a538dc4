/* Holds a few rows of B in registers, all columns at once, while the triangle streams past. */
#include "jit/recipe/emitter.h"

enum { MOST_VECTORS = 3, FACTOR = 0, FIRST_COLUMN = 1 };

typedef struct {
    emitter *e;
    const triangle_step *step;
    matrix_ref diagonal; /* a vector of T's own, or of their reciprocals */
    int vectors;
    slice shapes[MOST_VECTORS];
} strip_of_b;

static int register_of(const strip_of_b *s, int column, int vector)
{
    return FIRST_COLUMN + column * s->vectors + vector;
}

/* Column `to` *= factor for IR_MUL; else it takes column `from` times the factor. */
static void combine(const strip_of_b *s, ir_code code, int to, int from, place factor)
{
    const slice repeated = {s->e->kitchen.element, s->shapes[0].width};
    if (s->vectors > 1)
        xs_slice_load(s->e->ir, repeated, FACTOR, factor);
    for (int i = 0; i < s->vectors; i++) {
        const ir_op op = {code, s->shapes[i].width, register_of(s, to, i), register_of(s, from, i),
                          FACTOR};
        if (s->vectors > 1)
            ir_emit(s->e->ir, op);
        else
            xs_slice_compute(s->e->ir, repeated, op, factor);
    }
}

static void scale(const strip_of_b *s, int column, bool by_alpha)
{
    if (by_alpha && class_of(&s->e->kitchen, s->step->alpha) != SCALAR_ONE)
        combine(s, IR_MUL, column, column, xs_multiplier_place(s->e, s->step->alpha));
    if (!by_alpha && !s->step->has_unit_diagonal)
        combine(s, IR_MUL, column, column, place_of(&s->diagonal, column, 0));
}

/* `b` has contiguous columns. A product runs backwards, as it needs the earlier ones unchanged. */
static void apply(strip_of_b *s, const matrix_ref *b)
{
    const int element = s->e->kitchen.element, lanes = s->e->t->vector_bytes / element,
              order = (int)b->columns;
    const bool solves = s->step->solves;
    s->vectors = (int)divide_up(b->rows, lanes);
    for (int i = 0; i < s->vectors; i++) {
        s->shapes[i] = slice_of((int)min_of(lanes, b->rows - i * lanes) * element, element);
        for (int j = 0; j < order; j++)
            xs_slice_load(s->e->ir, s->shapes[i], register_of(s, j, i), place_of(b, i * lanes, j));
    }
    for (int done = 0; done < order; done++) {
        const int j = solves ? done : order - 1 - done;
        scale(s, j, solves);
        for (int l = 0; l < j; l++)
            combine(s, solves ? IR_FNMA : IR_FMA, j, l, place_of(&s->step->t, l, j));
        scale(s, j, !solves);
    }
    for (int i = 0; i < s->vectors * order; i++)
        xs_slice_store(s->e->ir, s->shapes[i % s->vectors], FIRST_COLUMN + i,
                       place_of(b, i % s->vectors * lanes, i / s->vectors));
}

/* Rows that are not contiguous go through scratch, which runs in the direction of B's memory. */
static void apply_to_rows(strip_of_b *s, matrix_ref b)
{
    kitchen *k = &s->e->kitchen;
    if (b.row == k->element || b.rows == 1) {
        apply(s, &b);
        return;
    }
    const bool is_reversed = b.column < 0;
    TAKE_SCRATCH(k, space, round_up(b.rows, IR_MIN_VECTOR / k->element), b.columns);
    const matrix_ref copy = rows_of(space, 0, b.rows),
                     turned = is_reversed ? backwards(copy) : copy;
    xs_move(k, copy, BY_ZERO, is_reversed ? backwards(b) : b, WHOLE);
    apply(s, &turned);
    xs_move(k, is_reversed ? backwards(b) : b, BY_ZERO, copy, WHOLE);
    RELEASE_SCRATCH(k, space);
}

static void invert(emitter *e, const matrix_ref *from, const matrix_ref *to)
{
    enum { ONE, QUOTIENT };
    const slice real = slice_of(e->kitchen.element, e->kitchen.element);
    xs_slice_load(e->ir, real, ONE, xs_multiplier_place(e, BY_ONE));
    for (int j = 0; j < from->rows; j++) {
        xs_slice_compute(e->ir, real, (ir_op){IR_DIV, .dst = QUOTIENT, .x = ONE, .y = QUOTIENT},
                         place_of(from, j, 0));
        xs_slice_store(e->ir, real, QUOTIENT, place_of(to, j, 0));
    }
}

void xs_emit_triangle(kitchen *k, const triangle_step *step)
{
    emitter *e = (emitter *)k;
    const matrix_ref *t = &step->t, *b = &step->b;
    strip_of_b s = {e, step, {t->base, t->offset, t->row + t->column, .rows = t->rows}};
    const bool inverts = step->solves && !step->has_unit_diagonal;
    TAKE_SCRATCH(k, reciprocals, inverts ? t->rows : 0, 1);
    if (inverts) {
        invert(e, &s.diagonal, &reciprocals);
        s.diagonal = reciprocals;
    }
    const int vectors = (int)min_of((e->t->registers - FIRST_COLUMN) / b->columns, MOST_VECTORS);
    const tile_runs runs = cover((int)b->rows, e->t->vector_bytes / k->element, vectors);
    for (const tile_run *run = runs.of; run < runs.of + runs.count && can_emit(e); run++) {
        const ir_loop loop = xs_ir_loop(e->ir, run->count);
        apply_to_rows(&s, rows_of(*b, run->first, run->size));
        ir_steps steps = {0};
        steps.of[b->base] = run->size * b->row;
        xs_ir_end(e->ir, &loop, &steps);
    }
    RELEASE_SCRATCH(k, reciprocals);
}
