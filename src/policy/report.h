/* The statistics that LIBXSMM_VERBOSE asks for at exit. */
#ifndef XS_REPORT_H
#define XS_REPORT_H

/* Call it when the process first multiplies. */
void xs_report_start(void);

#endif
