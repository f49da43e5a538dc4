#ifndef XSMM_DUEL_H
#define XSMM_DUEL_H

#include "summary.h"

/* Times one shape on its BLAS and on `library`, with the same operands, and stores by how many
 * seconds a call to the BLAS is slower. Both stay loaded. */
bool duel(const timed_shape *shape, const char *library, double *difference);

#endif
