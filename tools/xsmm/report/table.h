/* The columns of the table of shapes. */
#ifndef XSMM_TABLE_H
#define XSMM_TABLE_H

#include "phrases.h"

typedef struct {
    const char *title;
    phrase (*cell)(const timed_shape *shape);
    bool is_number;
} column;

enum { COLUMN_COUNT = 8 };

extern const column COLUMNS[COLUMN_COUNT];

#endif
