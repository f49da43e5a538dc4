/* The temporary directory into which the program's processes write their reports.
 *
 * When an MPI launcher starts one xsmm for each rank, those on one machine share an inbox, and the
 * last to leave speaks for all. */
#ifndef XSMM_INBOX_H
#define XSMM_INBOX_H

#include <stdbool.h>

typedef struct {
    char *path; /* absolute, and plain enough for LD_PRELOAD and LIBXSMM_REPORT */
    int lock;
} inbox;

/* The loader splits LD_PRELOAD at blanks and colons and expands $; the library expands %. */
bool is_plain_path(const char *path);

inbox open_inbox(char **command);

/* Returns true to the last user, who then reads and removes it. */
bool leave_inbox(const inbox *box);

void remove_inbox(const inbox *box);

#endif
