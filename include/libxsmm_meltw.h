/* Kernels that work on each element of an m by n matrix, reduce it, or transpose it.
 *
 * The output may be one of the inputs, if that has the same shape, type and leading dimension.
 * Repeating a request is cheap and gives the same pointer, which stays valid as long as the
 * process. The result is NULL for an operation or flag that is not named here, flags that do not
 * suit the operation, types other than all F64 or all F32 (IDENTITY converts between these), a
 * negative size, or a leading dimension that is too small. */
#ifndef LIBXSMM_MELTW_H
#define LIBXSMM_MELTW_H

#include "libxsmm_dispatch.h"

typedef enum libxsmm_meltw_unary_type {
    LIBXSMM_MELTW_TYPE_UNARY_NONE = 0, /* gives no kernel */
    LIBXSMM_MELTW_TYPE_UNARY_IDENTITY = 1,
    LIBXSMM_MELTW_TYPE_UNARY_XOR = 2, /* writes zeros, and reads nothing */
    LIBXSMM_MELTW_TYPE_UNARY_X2 = 3,
    LIBXSMM_MELTW_TYPE_UNARY_SQRT = 4,
    LIBXSMM_MELTW_TYPE_UNARY_RELU = 5,
    LIBXSMM_MELTW_TYPE_UNARY_TANH = 7,
    LIBXSMM_MELTW_TYPE_UNARY_SIGMOID = 9,
    LIBXSMM_MELTW_TYPE_UNARY_GELU = 11,
    LIBXSMM_MELTW_TYPE_UNARY_NEGATE = 13,
    LIBXSMM_MELTW_TYPE_UNARY_INC = 14,
    LIBXSMM_MELTW_TYPE_UNARY_RECIPROCAL = 15,
    LIBXSMM_MELTW_TYPE_UNARY_RECIPROCAL_SQRT = 16,
    LIBXSMM_MELTW_TYPE_UNARY_EXP = 17,
    LIBXSMM_MELTW_TYPE_UNARY_TRANSFORM_NORM_TO_NORMT = 29, /* the output is n by m */

    /* op.primary points to their factor, a float. */
    LIBXSMM_MELTW_TYPE_UNARY_LEAKY_RELU = 34,
    LIBXSMM_MELTW_TYPE_UNARY_ELU = 36,

    /* These need REDUCE_COLS or REDUCE_ROWS. X_X2 puts the sums of squares ldo elements after the
     * sums under the first, and n elements after them under the second. */
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_ADD = 18,
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X2_OP_ADD = 19,
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_X2_OP_ADD = 20,
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_MAX = 21,
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_MIN = 69,
    LIBXSMM_MELTW_TYPE_UNARY_REDUCE_X_OP_ABSMAX = 70
} libxsmm_meltw_unary_type;

typedef enum libxsmm_meltw_binary_type {
    LIBXSMM_MELTW_TYPE_BINARY_NONE = 0,
    LIBXSMM_MELTW_TYPE_BINARY_ADD = 1,
    LIBXSMM_MELTW_TYPE_BINARY_MUL = 2,
    LIBXSMM_MELTW_TYPE_BINARY_SUB = 3,    /* in0 - in1 */
    LIBXSMM_MELTW_TYPE_BINARY_DIV = 4,    /* in0 / in1 */
    LIBXSMM_MELTW_TYPE_BINARY_MULADD = 5, /* out + in0 * in1 */
    LIBXSMM_MELTW_TYPE_BINARY_MAX = 9,
    LIBXSMM_MELTW_TYPE_BINARY_MIN = 10
} libxsmm_meltw_binary_type;

typedef enum libxsmm_meltw_ternary_type {
    LIBXSMM_MELTW_TYPE_TERNARY_NONE = 0,
    LIBXSMM_MELTW_TYPE_TERNARY_MULADD = 1, /* in2 + in0 * in1 */
    LIBXSMM_MELTW_TYPE_TERNARY_NMULADD = 4 /* in1 - in0 * in2 */
} libxsmm_meltw_ternary_type;

/* For element (i, j), an input is read at j * ld if it is broadcast by ROW, at i if by COL, and at
 * 0 if by SCALAR. */
typedef enum libxsmm_meltw_unary_flags {
    LIBXSMM_MELTW_FLAG_UNARY_NONE = 0,
    LIBXSMM_MELTW_FLAG_UNARY_BCAST_ROW = 2,
    LIBXSMM_MELTW_FLAG_UNARY_BCAST_COL = 4,
    LIBXSMM_MELTW_FLAG_UNARY_BCAST_SCALAR = 8,
    LIBXSMM_MELTW_FLAG_UNARY_REDUCE_COLS = 16,    /* m results, one for each row */
    LIBXSMM_MELTW_FLAG_UNARY_REDUCE_ROWS = 32,    /* n results, one for each column */
    LIBXSMM_MELTW_FLAG_UNARY_REDUCE_INIT_ACC = 64 /* what the output holds takes part */
} libxsmm_meltw_unary_flags;

typedef enum libxsmm_meltw_binary_flags {
    LIBXSMM_MELTW_FLAG_BINARY_NONE = 0,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_ROW_IN_0 = 1,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_ROW_IN_1 = 2,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_COL_IN_0 = 4,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_COL_IN_1 = 8,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_SCALAR_IN_0 = 16,
    LIBXSMM_MELTW_FLAG_BINARY_BCAST_SCALAR_IN_1 = 32
} libxsmm_meltw_binary_flags;

typedef enum libxsmm_meltw_ternary_flags {
    LIBXSMM_MELTW_FLAG_TERNARY_NONE = 0,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_ROW_IN_0 = 1,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_ROW_IN_1 = 2,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_ROW_IN_2 = 4,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_COL_IN_0 = 8,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_COL_IN_1 = 16,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_COL_IN_2 = 32,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_SCALAR_IN_0 = 64,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_SCALAR_IN_1 = 128,
    LIBXSMM_MELTW_FLAG_TERNARY_BCAST_SCALAR_IN_2 = 256
} libxsmm_meltw_ternary_flags;

typedef struct libxsmm_meltw_unary_shape {
    libxsmm_blasint m, n, ldi, ldo;
    libxsmm_datatype in0_type, out_type, comp_type;
} libxsmm_meltw_unary_shape;

typedef struct libxsmm_meltw_binary_shape {
    libxsmm_blasint m, n, ldi, ldi2, ldo;
    libxsmm_datatype in0_type, in1_type, out_type, comp_type;
} libxsmm_meltw_binary_shape;

typedef struct libxsmm_meltw_ternary_shape {
    libxsmm_blasint m, n, ldi, ldi2, ldi3, ldo;
    libxsmm_datatype in0_type, in1_type, in2_type, out_type, comp_type;
} libxsmm_meltw_ternary_shape;

/* Each operand is its field's `primary`. */
typedef struct libxsmm_meltw_unary_param {
    libxsmm_matrix_op_arg op;
    libxsmm_matrix_arg in, out;
} libxsmm_meltw_unary_param;

typedef struct libxsmm_meltw_binary_param {
    libxsmm_matrix_op_arg op;
    libxsmm_matrix_arg in0, in1, out;
} libxsmm_meltw_binary_param;

typedef struct libxsmm_meltw_ternary_param {
    libxsmm_matrix_op_arg op;
    libxsmm_matrix_arg in0, in1, in2, out;
} libxsmm_meltw_ternary_param;

typedef void (*libxsmm_meltwfunction_unary)(const libxsmm_meltw_unary_param *param);
typedef void (*libxsmm_meltwfunction_binary)(const libxsmm_meltw_binary_param *param);
typedef void (*libxsmm_meltwfunction_ternary)(const libxsmm_meltw_ternary_param *param);

LIBXSMM_API libxsmm_meltw_unary_shape libxsmm_create_meltw_unary_shape(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi, libxsmm_blasint ldo,
    libxsmm_datatype in0_type, libxsmm_datatype out_type, libxsmm_datatype comp_type);
LIBXSMM_API libxsmm_meltw_binary_shape libxsmm_create_meltw_binary_shape(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi, libxsmm_blasint ldi2,
    libxsmm_blasint ldo, libxsmm_datatype in0_type, libxsmm_datatype in1_type,
    libxsmm_datatype out_type, libxsmm_datatype comp_type);
LIBXSMM_API libxsmm_meltw_ternary_shape libxsmm_create_meltw_ternary_shape(
    libxsmm_blasint m, libxsmm_blasint n, libxsmm_blasint ldi, libxsmm_blasint ldi2,
    libxsmm_blasint ldi3, libxsmm_blasint ldo, libxsmm_datatype in0_type, libxsmm_datatype in1_type,
    libxsmm_datatype in2_type, libxsmm_datatype out_type, libxsmm_datatype comp_type);

LIBXSMM_API libxsmm_meltwfunction_unary libxsmm_dispatch_meltw_unary(
    libxsmm_meltw_unary_type op, libxsmm_meltw_unary_shape shape, libxsmm_bitfield flags);
LIBXSMM_API libxsmm_meltwfunction_binary libxsmm_dispatch_meltw_binary(
    libxsmm_meltw_binary_type op, libxsmm_meltw_binary_shape shape, libxsmm_bitfield flags);
LIBXSMM_API libxsmm_meltwfunction_ternary libxsmm_dispatch_meltw_ternary(
    libxsmm_meltw_ternary_type op, libxsmm_meltw_ternary_shape shape, libxsmm_bitfield flags);

/* The same three, as the versions between 1.17 and 2.0 call them. */
LIBXSMM_API libxsmm_meltwfunction_unary libxsmm_dispatch_meltw_unary_v2(
    libxsmm_meltw_unary_type op, libxsmm_meltw_unary_shape shape, libxsmm_bitfield flags);
LIBXSMM_API libxsmm_meltwfunction_binary libxsmm_dispatch_meltw_binary_v2(
    libxsmm_meltw_binary_type op, libxsmm_meltw_binary_shape shape, libxsmm_bitfield flags);
LIBXSMM_API libxsmm_meltwfunction_ternary libxsmm_dispatch_meltw_ternary_v2(
    libxsmm_meltw_ternary_type op, libxsmm_meltw_ternary_shape shape, libxsmm_bitfield flags);

/* Any of these kernels. */
typedef union libxsmm_xmeltwfunction {
    void (*xmeltw)(const void *param);
    libxsmm_meltwfunction_unary meltw_unary;
    libxsmm_meltwfunction_binary meltw_binary;
    libxsmm_meltwfunction_ternary meltw_ternary;
} libxsmm_xmeltwfunction;

/* Any kernel that takes a parameter struct. */
typedef union libxsmm_xsmmfunction {
    libxsmm_gemmfunction gemm, brgemm;
    libxsmm_meltwfunction_unary meltw_unary;
    libxsmm_meltwfunction_binary meltw_binary;
    libxsmm_meltwfunction_ternary meltw_ternary;
} libxsmm_xsmmfunction;

#endif
