/* Transposes matrices with elements of any size. */
#ifndef XS_API_TRANSPOSE_H
#define XS_API_TRANSPOSE_H

#include "api/team.h"

/* The input is m by n. */
typedef struct {
    char *out;
    const char *in;
    int64_t m, n;
    int64_t element, in_column, out_column; /* in bytes */
} matrix_copy;

/* These do one member's share. */
void xs_transpose(const matrix_copy *c, team_member member);
void xs_transpose_in_place(const matrix_copy *c, team_member member); /* of `out`, a square */

#endif
