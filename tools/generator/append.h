/* Adds to a file, all or nothing. */
#ifndef GENERATOR_APPEND_H
#define GENERATOR_APPEND_H

#include <stddef.h>

/* Creates the file if need be. Returns 0, or else an errno, and then the file is as it was. Several
 * processes may append to one file at once. */
int append_to_file(const char *path, const char *bytes, size_t size);

#endif
