/* The generator's command line. */
#ifndef GENERATOR_REQUEST_H
#define GENERATOR_REQUEST_H

#include "jit/problem.h"
#include "jit/target.h"

typedef enum { KIND_DENSE, KIND_DENSE_ASM, KIND_SPARSE, KIND_SPARSE_CSR } kernel_kind;

typedef struct {
    kernel_kind kind;
    const char *file, *name;
    gemm_problem problem; /* a sparse factor's leading dimension is below 1 */
    double scalars[2];    /* alpha and beta */
    const architecture *architecture;
    bool takes_prefetch;
    const char *matrix; /* NULL for the dense kinds */
} request;

/* Exits unless the arguments ask for a kernel and are all in order. */
request read_request(int argc, char **argv);

#endif
