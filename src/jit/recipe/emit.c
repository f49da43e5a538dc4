#include "jit/recipe/emit.h"

#include "jit/gemm/generate.h"
#include "jit/recipe/emitter.h"

place xs_multiplier_place(emitter *e, multiplier by)
{
    if (by == BY_ALPHA || by == BY_BETA)
        return (place){by == BY_ALPHA ? BASE_ALPHA : BASE_BETA};
    return (place){IR_CONSTANTS, xs_ir_real(e->ir, by == BY_MINUS_ONE ? -1 : 1).offset};
}

static int line_offset(const emitter *e, const matrix_ref *x)
{
    const int start = x->base == BASE_A ? e->offsets.a : x->base == IR_SCRATCH ? 0 : e->offsets.c;
    return (int)((start + x->offset) & (CACHE_LINE - 1));
}

static void emit_product(kitchen *k, const product_step *s)
{
    emitter *e = (emitter *)k;
    const gemm_problem *p = &s->problem;
    const line_offsets offsets = {line_offset(e, s->a), line_offset(e, s->c),
                                  .has_no_panel = k->scratch_in_use > 0};
    gemm_plan plan;
    if (!can_emit(e) || !xs_plan(p, offsets, e->t, &plan, 1)) {
        e->ir->failed = true;
        return;
    }
    gemm_places places = {place_of(s->a, 0, 0), place_of(s->b, 0, 0), place_of(s->c, 0, 0)};
    if (p->alpha == SCALAR_OTHER)
        places.alpha = xs_multiplier_place(e, s->alpha);
    if (p->beta == SCALAR_OTHER)
        places.beta = xs_multiplier_place(e, s->beta);
    xs_emit_gemm(e->ir, p, &plan, &places);
}

bool xs_generate_recipe(const gemm_problem *p, line_offsets offsets, const target *t,
                        ir_program *ir, code_buffer *code)
{
    static const cook EMITTER = {emit_product, xs_emit_move, xs_emit_triangle};
    emitter e = {{&EMITTER, p, element_bytes(p->type)}, t, ir, offsets};
    xs_ir_begin(ir, real_bytes(p->type));
    xs_cook(&e.kitchen);
    return lower(ir, t, code);
}
