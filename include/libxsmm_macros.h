/* Versions, build constants and small helpers. A macro may evaluate its arguments twice. */
#ifndef LIBXSMM_MACROS_H
#define LIBXSMM_MACROS_H

#include "libxsmm_config.h"

#define LIBXSMM_VERSION LIBXSMM_CONFIG_VERSION
#define LIBXSMM_VERSION2(major, minor) (10000 * (major) + 100 * (minor))
#define LIBXSMM_VERSION3(major, minor, update) (LIBXSMM_VERSION2(major, minor) + (update))
#define LIBXSMM_VERSION4(major, minor, update, patch) \
    (0x1000000 * (major) + 0x80000 * (minor) + 0x4000 * (update) + (patch))
#define LIBXSMM_VERSION_NUMBER                                                   \
    LIBXSMM_VERSION4(LIBXSMM_CONFIG_VERSION_MAJOR, LIBXSMM_CONFIG_VERSION_MINOR, \
                     LIBXSMM_CONFIG_VERSION_UPDATE, LIBXSMM_CONFIG_VERSION_PATCH)
#define LIBXSMM_VERSION_GE(major, minor, update, patch) \
    (LIBXSMM_VERSION_NUMBER >= LIBXSMM_VERSION4(major, minor, update, patch))

/* What a NULL argument stands for. */
#define LIBXSMM_FLAGS 0
#define LIBXSMM_ALPHA 1
#define LIBXSMM_BETA 1

#define LIBXSMM_ALIGNMENT 64
#define LIBXSMM_CACHELINE 64
#define LIBXSMM_ILP64 0
#define LIBXSMM_JIT 1

/* What counts as small. Dispatch itself has no limit. */
#define LIBXSMM_MAX_MNK 262144
#define LIBXSMM_MAX_DIM 64
#define LIBXSMM_MAX_M 64
#define LIBXSMM_MAX_N 64
#define LIBXSMM_MAX_K 64
#define LIBXSMM_SMM(m, n, k, s, typesize) (1.0 * (m) * (n) * (k) <= LIBXSMM_MAX_MNK)

/* From `double` or `float` to its datatype, its kernel type and its dispatch function. */
#define LIBXSMM_DATATYPE(type) LIBXSMM_PASTE_(LIBXSMM_DATATYPE_OF_, type)
#define LIBXSMM_GEMM_PRECISION(type) LIBXSMM_DATATYPE(type)
#define LIBXSMM_MMFUNCTION_TYPE(type) LIBXSMM_PASTE_(LIBXSMM_MMFUNCTION_OF_, type)
#define LIBXSMM_MMDISPATCH_SYMBOL(type) LIBXSMM_PASTE_(LIBXSMM_MMDISPATCH_OF_, type)

#define LIBXSMM_USEOMP(function) LIBXSMM_PASTE_(function, _omp)
#define LIBXSMM_MMCALL(kernel, a, b, c, m, n, k) (kernel)(a, b, c)

#define LIBXSMM_FEQ(a, b) ((a) == (b))
#define LIBXSMM_NEQ(a, b) ((a) != (b))
#define LIBXSMM_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LIBXSMM_MAX(a, b) ((a) < (b) ? (b) : (a))
#define LIBXSMM_DELTA(a, b) ((a) < (b) ? (b) - (a) : (a) - (b))
#define LIBXSMM_UP(n, multiple) (((n) + (multiple)-1) / (multiple) * (multiple))
#define LIBXSMM_UP2(n, power_of_two) ((((n)-1) | ((power_of_two)-1)) + 1)
#define LIBXSMM_UNUSED(variable) ((void)(variable))
#define LIBXSMM_OMP_VAR(variable)

/* The rest serves the macros above. */
#define LIBXSMM_PASTE_(a, b) a##b
#define LIBXSMM_DATATYPE_OF_double LIBXSMM_DATATYPE_F64
#define LIBXSMM_DATATYPE_OF_float LIBXSMM_DATATYPE_F32
#define LIBXSMM_MMFUNCTION_OF_double libxsmm_dmmfunction
#define LIBXSMM_MMFUNCTION_OF_float libxsmm_smmfunction
#define LIBXSMM_MMDISPATCH_OF_double libxsmm_dmmdispatch
#define LIBXSMM_MMDISPATCH_OF_float libxsmm_smmdispatch

#endif
