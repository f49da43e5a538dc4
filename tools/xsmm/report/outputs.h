/* The options that say where a summary goes, which `run` and `report` share. */
#ifndef XSMM_OUTPUTS_H
#define XSMM_OUTPUTS_H

#include "cli.h"
#include "summary.h"

typedef struct {
    const char *json, *html;
    long top;
} outputs;

enum { OPTION_JSON = 256, OPTION_HTML, OPTION_TOP, FIRST_OWN_OPTION };
enum { DEFAULT_TOP = 15 };

#define OUTPUT_OPTIONS                                  \
    {"json", required_argument, NULL, OPTION_JSON},     \
        {"html", required_argument, NULL, OPTION_HTML}, \
    {                                                   \
        "top", required_argument, NULL, OPTION_TOP      \
    }

#define OUTPUT_HELP                                                          \
    "  --json FILE   write the summary as JSON; - is standard output\n"      \
    "  --html FILE   write one page with the table and a plot of the time\n" \
    "  --top N       print the N shapes that took longest (15)\n"

void take_output_option(outputs *o, int option, const char *value);

/* Writes the files, and the text to `terminal` unless that gets one of them. Returns false if a
 * file could not be written or a result was wrong. */
bool present(const summary *s, const outputs *o, FILE *terminal);

#endif
