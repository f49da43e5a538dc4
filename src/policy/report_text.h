/* The layout of the exit report. Scripts parse it, so a line may be added but never changed. */
#ifndef XS_REPORT_TEXT_H
#define XS_REPORT_TEXT_H

#include "policy/output.h"

/* Prints nothing if the process made no call. */
void xs_report_text(text *t, int64_t uptime_ns);

#endif
