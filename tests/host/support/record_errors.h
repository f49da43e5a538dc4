/* Error handlers that remember what they hear. */
#ifndef RECORD_ERRORS_H
#define RECORD_ERRORS_H

typedef struct {
    int count, position;
    char name[32];
} error_record;

extern error_record errors;

#endif
