/* y = alpha * op(A) * x + beta * y */
#include "jit/recipe/recipe.h"

void xs_recipe_gemv(kitchen *k)
{
    xs_product(k, operand(k, BASE_C), BY_BETA, BY_ALPHA, operand(k, BASE_A), operand(k, BASE_B));
}
