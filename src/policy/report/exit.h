/* The reports that the settings ask for at exit. */
#ifndef XS_REPORT_EXIT_H
#define XS_REPORT_EXIT_H

/* Call it when the process first multiplies. */
void xs_report_start(void);

#endif
