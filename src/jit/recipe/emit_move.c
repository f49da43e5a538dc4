/* Moves are straight code: they are small, and a triangle's columns all differ. */
#include "jit/recipe/emitter.h"

enum { BETA, OLD, SPARE, FIRST_VALUE }; /* registers */

typedef struct {
    emitter *e;
    const move_step *step;
    int lanes;
} mover;

static void finish(const mover *m, slice s, int value, place to)
{
    ir_program *ir = m->e->ir;
    const scalar_class beta = class_of(&m->e->kitchen, m->step->beta);
    if (beta == SCALAR_ONE)
        xs_slice_compute(ir, s, (ir_op){IR_ADD, .dst = value, .x = value, .y = OLD}, to);
    if (beta == SCALAR_OTHER) {
        xs_slice_compute(ir, s, (ir_op){IR_MUL, .dst = OLD, .x = BETA, .y = OLD}, to);
        ir_compute(ir, IR_ADD, s.width, value, value, OLD);
    }
    xs_slice_store(ir, s, value, to);
}

/* Moves rows `first` to `end` of a few columns: more than one only if it transposes. */
static void move_rows(const mover *m, int64_t column, int columns, int64_t first, int64_t end)
{
    const matrix_ref *from = m->step->from;
    const int element = m->e->kitchen.element;
    /* Slices end where whole vectors would, so that in scratch they cross no cache line. */
    for (int64_t row = first, next; row < end; row = next) {
        next = min_of(end, round_up(row + 1, m->lanes));
        const slice s = slice_of((int)(next - row) * element, element);
        int values[MAX_BLOCK_STEPS], spare = SPARE;
        for (int j = 0; j < MAX_BLOCK_STEPS; j++)
            values[j] = FIRST_VALUE + j;
        if (from->row != element && s.bytes != element)
            xs_slice_transpose(
                m->e->ir, s, &(row_block){place_of(from, row, column), from->row, element, columns},
                values, &spare);
        else
            for (int j = 0; j < columns; j++)
                xs_slice_load(m->e->ir, s, values[j], place_of(from, row, column + j));
        for (int j = 0; j < columns; j++)
            finish(m, s, values[j], place_of(m->step->to, row, column + j));
    }
}

void xs_emit_move(kitchen *k, const move_step *step)
{
    emitter *e = (emitter *)k;
    const matrix_ref *to = step->to, *from = step->from;
    const bool transposes =
        from->row != k->element && from->column == k->element && from->columns > 1;
    const bool has_vectors = to->row == k->element && (from->row == k->element || transposes);
    const int widest =
        has_vectors ? (int)min_of(e->t->vector_bytes, power_above((int)to->rows * k->element))
                    : k->element;
    const mover m = {e, step, widest / k->element};
    if (class_of(k, step->beta) == SCALAR_OTHER)
        xs_slice_load(e->ir, (slice){k->element, slice_of(widest, k->element).width}, BETA,
                      xs_multiplier_place(e, step->beta));

    for (int64_t j = 0; j < to->columns && can_emit(e);) {
        const int group =
            transposes ? power_below((int)min_of(IR_MIN_VECTOR / k->element, to->columns - j)) : 1;
        const int64_t first = first_row(step->where, j + group - 1),
                      end = end_row(step->where, j, to->rows);
        move_rows(&m, j, group, first, end);
        for (const int64_t last = j + group; j < last; j++) {
            move_rows(&m, j, 1, first_row(step->where, j), first);
            move_rows(&m, j, 1, end, end_row(step->where, j, to->rows));
        }
    }
}
