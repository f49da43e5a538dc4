/* Starting the library, its verbosity, and the instruction set that it generates. */
#ifndef LIBXSMM_SERVICE_H
#define LIBXSMM_SERVICE_H

#include "libxsmm_typedefs.h"

/* Within a family, a greater id can do more. */
#define LIBXSMM_TARGET_ARCH_UNKNOWN 0
#define LIBXSMM_TARGET_ARCH_GENERIC 1
#define LIBXSMM_X86_GENERIC 1002
#define LIBXSMM_X86_SSE3 1003
#define LIBXSMM_X86_SSE42 1004
#define LIBXSMM_X86_SSE4 LIBXSMM_X86_SSE42
#define LIBXSMM_X86_AVX 1005
#define LIBXSMM_X86_AVX2 1006
#define LIBXSMM_X86_AVX512_SKX 1101
#define LIBXSMM_X86_AVX512_CORE LIBXSMM_X86_AVX512_SKX
#define LIBXSMM_X86_AVX512_CLX 1102
#define LIBXSMM_X86_AVX512_CPX 1103
#define LIBXSMM_X86_AVX512_SPR 1104
#define LIBXSMM_X86_ALLFEAT 1999
#define LIBXSMM_AARCH64_V81 2001

/* Both are optional, and may be repeated in any order. Kernels and handles outlive finalize. */
LIBXSMM_API void libxsmm_init(void);
LIBXSMM_API void libxsmm_finalize(void);

/* The level that LIBXSMM_VERBOSE presets. */
LIBXSMM_API int libxsmm_get_verbosity(void);
LIBXSMM_API void libxsmm_set_verbosity(int level);

/* The target of the kernels that are yet to be made, by LIBXSMM_TARGET's names or by id. NULL, an
 * unknown name, an id of 0 and a target beyond the CPU all select the CPU's. */
LIBXSMM_API const char *libxsmm_get_target_arch(void);
LIBXSMM_API void libxsmm_set_target_arch(const char *name);
LIBXSMM_API int libxsmm_get_target_archid(void);
LIBXSMM_API void libxsmm_set_target_archid(int id);

typedef struct libxsmm_cpuid_info {
    char model[1024];
    int constant_tsc; /* 1: the timer's ticks do not depend on the clock rate */
    int has_context;  /* set on x86 only. 1: the system preserves the registers of the id */
} libxsmm_cpuid_info;

/* The CPU's id, whatever the target. `info` may be NULL. */
#ifdef __cplusplus
LIBXSMM_API int libxsmm_cpuid(libxsmm_cpuid_info *info = NULL);
#else
LIBXSMM_API int libxsmm_cpuid(libxsmm_cpuid_info *info);
#endif
LIBXSMM_API const char *libxsmm_cpuid_name(int id);

/* Floats in a vector. */
LIBXSMM_API int libxsmm_cpuid_vlen32(int id);

/* Such as "f64"; "void" for what is no type. */
LIBXSMM_API const char *libxsmm_get_typename(libxsmm_datatype datatype);

#endif
