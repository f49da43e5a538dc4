/* Memory for the operands of a call, in one or more sets. */
#ifndef XSMM_MEMORY_H
#define XSMM_MEMORY_H

#include "routines.h"

/* All the A's follow each other without gaps, then the B's, then the C's. */
typedef struct {
    void *block;
    char *first[OPERANDS];
    int64_t bytes[OPERANDS]; /* of one matrix */
    int64_t count;
} operand_sets;

/* What allocate_sets would ask for. It is a double so that it cannot overflow. */
double bytes_for_sets(const blas_call *call, int64_t count);

/* What this process can have without swapping or being killed. */
double available_bytes(void);

/* The same call always gets the same random numbers. The caller frees `block`. */
operand_sets allocate_sets(const blas_call *call, int64_t count);

matrix operand_in(const operand_sets *sets, const blas_call *call, operand_id id, int64_t set);

#endif
