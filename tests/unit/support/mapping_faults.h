/* Stands between the library and mmap, mremap and mprotect, by the linker's --wrap. */
#ifndef TEST_MAPPING_FAULTS_H
#define TEST_MAPPING_FAULTS_H

#include <stdbool.h>

/* Lets the thread's next `allowed` calls through, refuses `refused` more, then allows all again. */
void refuse_mappings(int allowed, int refused);

/* Ends the refusals, and returns whether there was one. */
bool allow_mappings(void);

/* Whether the thread ever asked for memory that is writable and executable at once. */
bool asked_for_writable_code(void);

#endif
