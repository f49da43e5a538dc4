/* What a summary has to say, as labelled sentences. */
#ifndef XSMM_FACTS_H
#define XSMM_FACTS_H

#include <stdio.h>

#include "summary.h"

/* `text` is not yet escaped. */
typedef void fact_printer(FILE *out, const char *label, const char *text, bool is_warning);

/* What ran and what was intercepted. */
void print_overview(FILE *out, const summary *s, fact_printer *print);

/* What the profile, the verification and the comparison found. */
void print_findings(FILE *out, const summary *s, fact_printer *print);

#endif
