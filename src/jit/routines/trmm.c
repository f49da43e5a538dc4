/* C = alpha * op(A) * C, or with the inverse of op(A), or with A on the right. A is a triangle. */
#include "jit/recipe/recipe.h"

static void apply_triangle(kitchen *k, bool solves)
{
    const bool is_right = k->p->options & OPTION_RIGHT, is_turned = k->p->transa != TRANS_NONE;
    const matrix_ref a = operand(k, BASE_A), c = operand(k, BASE_C);
    const triangle_ref t = {is_right ? a : transposed(a),
                            is_right == is_turned ? mirrored(stored_half(k)) : stored_half(k),
                            k->p->options & OPTION_UNIT};
    xs_triangular(k, is_right ? c : transposed(c), BY_ALPHA, t, solves);
}

void xs_recipe_trmm(kitchen *k)
{
    apply_triangle(k, false);
}

void xs_recipe_trsm(kitchen *k)
{
    apply_triangle(k, true);
}
