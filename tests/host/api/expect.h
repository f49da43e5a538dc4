/* For API tests that link no BLAS. */
#ifndef EXPECT_H
#define EXPECT_H

#include <libxsmm.h>

static inline void expect_at(int holds, const char *condition, int line)
{
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        exit(1);
    }
}

#define EXPECT(condition) expect_at(!!(condition), #condition, __LINE__)

#endif
