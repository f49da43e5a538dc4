/* Decides whether there is a report, and delivers it. */
#include "policy/report.h"

#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "policy/clock.h"
#include "policy/report_text.h"
#include "policy/settings.h"
#include "policy/tally.h"
#include "policy/workshop.h"

static _Atomic uint64_t first_stderr;
static int64_t start_ns;

/* Tells files apart; 0 if there is none. */
static uint64_t stderr_identity(void)
{
    const int error = errno;
    struct stat status;
    const bool is_open = fstat(STDERR_FILENO, &status) == 0;
    errno = error;
    return is_open ? (status.st_ino ^ status.st_dev << 40) << 1 | 1 : 0;
}

void xs_report_start(void)
{
    if (report_level())
        first_stderr = stderr_identity();
}

static void forget_parent(void)
{
    xs_tally_reset();
    xs_workshop_reset_counts();
    start_ns = now_ns();
}

/* It follows the settings' constructor. */
__attribute__((constructor(102))) static void prepare_report(void)
{
    if (report_level()) {
        start_ns = now_ns();
        pthread_atfork(NULL, NULL, forget_parent);
    }
}

__attribute__((destructor(101))) static void write_report(void)
{
    /* A host that closed its stderr may have one of its own files there by now. */
    if (!first_stderr || first_stderr != stderr_identity() ||
        (setting(SETTING_RANK) > 0 && report_level() < 2))
        return;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    static char bytes[32 * 1024];
    text report = {bytes, sizeof bytes};
    xs_report_text(&report, now_ns() - start_ns);
    xs_write_stderr(&report);
    pthread_setcancelstate(cancel_state, NULL);
}
