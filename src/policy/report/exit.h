/* The reports that the settings ask for at exit. */
#ifndef XS_REPORT_EXIT_H
#define XS_REPORT_EXIT_H

/* Call it when the process first multiplies. */
void xs_report_start(void);

/* Call it when the settings have changed, and may now ask for a report. */
void xs_report_prepare(void);

#endif
