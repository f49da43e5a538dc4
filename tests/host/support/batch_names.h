/* X(name) for every batch routine, without its prefix or suffix. */
#ifndef BATCH_NAMES_H
#define BATCH_NAMES_H

#define EACH_BATCH(X) BOTH_FORMS(X, s) BOTH_FORMS(X, d) BOTH_FORMS(X, c) BOTH_FORMS(X, z)
#define BOTH_FORMS(X, type) X(type##gemm_batch) X(type##gemm_batch_strided)

#endif
