/* Format 1 as tables, one for each struct in summary.h. Arrays are left to their readers. */
#ifndef XSMM_SCHEMA_H
#define XSMM_SCHEMA_H

#include "record.h"

extern const field SUMMARY_FIELDS[], PROFILE_FIELDS[], SHAPE_FIELDS[], VERIFY_FIELDS[],
    MISMATCH_FIELDS[], COMPARE_FIELDS[];

#endif
