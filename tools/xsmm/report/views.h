/* The ways to show a summary, whose shapes must be sorted. */
#ifndef XSMM_VIEWS_H
#define XSMM_VIEWS_H

#include "files.h"
#include "summary.h"

void write_terminal(FILE *out, const summary *s, size_t most_shapes);

file_writer write_json, write_html;

/* An SVG element: the time by size and path. */
void write_plot(FILE *out, const profile *p);

#endif
