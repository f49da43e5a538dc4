/* The file that LIBXSMM_REPORT names. */
#ifndef XS_REPORT_FILE_H
#define XS_REPORT_FILE_H

#include "policy/report/summary.h"

/* Reads the variable and the working directory, before the host can change them. */
void xs_report_file_prepare(void);

bool xs_report_file_is_wanted(void);

/* Adds a line to `complaints` if it fails. */
void xs_report_file_write(const summary *s, text *complaints);

#endif
