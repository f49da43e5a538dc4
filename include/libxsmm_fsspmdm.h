/* Fixed sparse operators: C = alpha * A * B + beta * C, where A is compiled into the kernel.
 * Unlike elsewhere, all matrices are row-major. A is m by k, B is k by n, and C is m by n. */
#ifndef LIBXSMM_FSSPMDM_H
#define LIBXSMM_FSSPMDM_H

#include "libxsmm_timer.h"

#ifdef __cplusplus
#define LIBXSMM_FSSPMDM_HINTS int c_is_nt = 0, libxsmm_timer_tickint(*timer)(void) = 0
#else
#define LIBXSMM_FSSPMDM_HINTS int c_is_nt, libxsmm_timer_tickint (*timer)(void)
#endif

typedef struct libxsmm_fsspmdm libxsmm_fsspmdm;
typedef libxsmm_fsspmdm libxsmm_dfsspmdm, libxsmm_sfsspmdm;

/* A is given with its zeros, and may be freed afterwards. A NULL alpha or beta means 1. The hints
 * are ignored. */
LIBXSMM_API libxsmm_fsspmdm *libxsmm_fsspmdm_create(libxsmm_datatype datatype, libxsmm_blasint m,
                                                    libxsmm_blasint n, libxsmm_blasint k,
                                                    libxsmm_blasint lda, libxsmm_blasint ldb,
                                                    libxsmm_blasint ldc, const void *alpha,
                                                    const void *beta, const void *a_dense,
                                                    LIBXSMM_FSSPMDM_HINTS);
LIBXSMM_API libxsmm_dfsspmdm *libxsmm_dfsspmdm_create(libxsmm_blasint m, libxsmm_blasint n,
                                                      libxsmm_blasint k, libxsmm_blasint lda,
                                                      libxsmm_blasint ldb, libxsmm_blasint ldc,
                                                      double alpha, double beta,
                                                      const double *a_dense, LIBXSMM_FSSPMDM_HINTS);
LIBXSMM_API libxsmm_sfsspmdm *libxsmm_sfsspmdm_create(libxsmm_blasint m, libxsmm_blasint n,
                                                      libxsmm_blasint k, libxsmm_blasint lda,
                                                      libxsmm_blasint ldb, libxsmm_blasint ldc,
                                                      float alpha, float beta, const float *a_dense,
                                                      LIBXSMM_FSSPMDM_HINTS);

/* Many threads may execute one handle at once. */
LIBXSMM_API void libxsmm_fsspmdm_execute(const libxsmm_fsspmdm *handle, const void *b, void *c);
LIBXSMM_API void libxsmm_dfsspmdm_execute(const libxsmm_dfsspmdm *handle, const double *b,
                                          double *c);
LIBXSMM_API void libxsmm_sfsspmdm_execute(const libxsmm_sfsspmdm *handle, const float *b, float *c);

/* These ignore NULL. */
LIBXSMM_API void libxsmm_fsspmdm_destroy(libxsmm_fsspmdm *handle);
LIBXSMM_API void libxsmm_dfsspmdm_destroy(libxsmm_dfsspmdm *handle);
LIBXSMM_API void libxsmm_sfsspmdm_destroy(libxsmm_sfsspmdm *handle);

#undef LIBXSMM_FSSPMDM_HINTS

#endif
