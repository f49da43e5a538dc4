#include "policy/report/file.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "jit/memory.h"
#include "policy/clock.h"
#include "policy/output.h"
#include "policy/settings.h"

enum { MOST_JSON_BYTES = 32 << 20 }; /* untouched unless it is used */

/* Longer than any path, so that one that was cut short cannot be opened. */
static char pattern[2 * PATH_MAX], directory[PATH_MAX];

void xs_report_file_prepare(void)
{
    const char *value = secure_getenv("LIBXSMM_REPORT");
    if (!value || !*value)
        return;
    const int error = errno;
    memcpy(pattern, value, strnlen(value, sizeof pattern - 1));
    if (*value != '/' && !getcwd(directory, sizeof directory))
        directory[0] = '\0';
    errno = error;
}

bool xs_report_file_is_wanted(void)
{
    return pattern[0];
}

static void expand(text *path)
{
    xs_print(path, "%s%s", directory, directory[0] ? "/" : "");
    for (const char *c = pattern; *c; c++) {
        const char escaped = (char)(*c == '%' && c[1] && strchr("pru%", c[1]) ? *++c : 0);
        if (escaped == 'u') /* an id may come again, but not at the same time */
            xs_print(path, "%d-%" PRIx64, getpid(), now_ns());
        else if (escaped == 'p' || escaped == 'r')
            xs_print(path, "%d", escaped == 'p' ? getpid() : (int)max_of(setting(SETTING_RANK), 0));
        else
            xs_print(path, "%c", *c);
    }
}

void xs_report_file_write(const summary *s, text *complaints)
{
    static char path_bytes[2 * PATH_MAX];
    text path = {path_bytes, sizeof path_bytes},
         json = {map_zeros(MOST_JSON_BYTES, MAP_NORESERVE), MOST_JSON_BYTES};
    expand(&path);
    if (json.bytes)
        xs_print_json(&json, s);
    const int error =
        !json.bytes || json.size + 1 == json.capacity ? ENOMEM : xs_publish_file(path.bytes, &json);
    if (error) {
        xs_print(complaints, "LIBXSMM WARNING: cannot write LIBXSMM_REPORT to ");
        xs_print_harmlessly(complaints, path.bytes);
        xs_print(complaints, ": %s\n", strerror(error));
    }
}
