#include "routines.h"

#include "equations.h"

/* Multiplying by a triangle and solving with it differ only in their equations. */
#define TRIANGULAR_CALL                                                         \
    .arguments = {ARG_SIDE,  ARG_UPLO, ARG_TRANSA, ARG_DIAG, ARG_M,  ARG_N,     \
                  ARG_ALPHA, ARG_A,    ARG_LDA,    ARG_B,    ARG_LDB},          \
    .operands = {{DIM_SIDE, DIM_SIDE, ARG_TRANSA, TRIANGULAR}, {DIM_M, DIM_N}}, \
    .row_major = NOTHING_ELSE, .products = 1

const blas_routine ROUTINES[] = {
    {"gemm",
     "sdcz",
     {ARG_TRANSA, ARG_TRANSB, ARG_M, ARG_N, ARG_K, ARG_ALPHA, ARG_A, ARG_LDA, ARG_B, ARG_LDB,
      ARG_BETA, ARG_C, ARG_LDC},
     {{DIM_M, DIM_K, ARG_TRANSA}, {DIM_K, DIM_N, ARG_TRANSB}, {DIM_M, DIM_N}},
     SWAP_A_WITH_B,
     1,
     product_update},
    {"gemv",
     "sdcz",
     {ARG_TRANSA, ARG_M, ARG_N, ARG_ALPHA, ARG_A, ARG_LDA, ARG_B, ARG_INCREMENT, ARG_BETA, ARG_C,
      ARG_INCREMENT},
     {{DIM_OP_M, DIM_OP_N, ARG_TRANSA}, {DIM_OP_N, DIM_VECTOR}, {DIM_OP_M, DIM_VECTOR}},
     FLIP_TRANSPOSITION,
     1,
     product_update},
    {"symm",
     "sdcz",
     {ARG_SIDE, ARG_UPLO, ARG_M, ARG_N, ARG_ALPHA, ARG_A, ARG_LDA, ARG_B, ARG_LDB, ARG_BETA, ARG_C,
      ARG_LDC},
     {{DIM_SIDE, DIM_SIDE, .structure = SYMMETRIC}, {DIM_M, DIM_N}, {DIM_M, DIM_N}},
     NOTHING_ELSE,
     1,
     product_update},
    {"symv",
     "sd",
     {ARG_UPLO, ARG_N, ARG_ALPHA, ARG_A, ARG_LDA, ARG_B, ARG_INCREMENT, ARG_BETA, ARG_C,
      ARG_INCREMENT},
     {{DIM_N, DIM_N, .structure = SYMMETRIC}, {DIM_N, DIM_VECTOR}, {DIM_N, DIM_VECTOR}},
     NOTHING_ELSE,
     1,
     product_update},
    {"syrk",
     "sdcz",
     {ARG_UPLO, ARG_TRANSA, ARG_N, ARG_K, ARG_ALPHA, ARG_A, ARG_LDA, ARG_BETA, ARG_C, ARG_LDC},
     {{DIM_N, DIM_K, ARG_TRANSA}, [OPERAND_C] = {DIM_N, DIM_N, .structure = SYMMETRIC}},
     FLIP_TRANSPOSITION,
     1,
     rank_k_update},
    {"syr2k",
     "sdcz",
     {ARG_UPLO, ARG_TRANSA, ARG_N, ARG_K, ARG_ALPHA, ARG_A, ARG_LDA, ARG_B, ARG_LDB, ARG_BETA,
      ARG_C, ARG_LDC},
     {{DIM_N, DIM_K, ARG_TRANSA},
      {DIM_N, DIM_K, ARG_TRANSA},
      {DIM_N, DIM_N, .structure = SYMMETRIC}},
     FLIP_TRANSPOSITION,
     2,
     rank_2k_update},
    {"trmm", "sdcz", TRIANGULAR_CALL, product_update},
    {"trsm", "sdcz", TRIANGULAR_CALL, solution},
    {NULL},
};

bool takes(const blas_routine *routine, argument wanted)
{
    const argument *a = routine->arguments;
    while (*a && *a != wanted)
        a++;
    return *a == wanted;
}

operand_id output_of(const blas_routine *routine)
{
    return takes(routine, ARG_C) ? OPERAND_C : OPERAND_B;
}

/* Each element of the output sums over a row of op(A), of which a triangle has half on average. */
double flops_of(const blas_call *call)
{
    const matrix *a = &call->operands[OPERAND_A];
    const double terms = a->structure == TRIANGULAR ? (a->columns + 1.0) / 2 : a->columns;
    return (is_complex(call->type) ? 8 : 2) * call->routine->products * terms *
           stored_elements(&call->operands[output_of(call->routine)]);
}

double traffic_bytes(const blas_call *call)
{
    const operand_id output = output_of(call->routine);
    const bool reads_output = output != OPERAND_C || call->beta != 0;
    double elements = reads_output ? stored_elements(&call->operands[output]) : 0;
    for (operand_id id = 0; id < OPERANDS; id++)
        elements += stored_elements(&call->operands[id]);
    return elements * element_bytes(call->type);
}
