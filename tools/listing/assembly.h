/* What listings for the GNU assembler share, whatever the instruction set. */
#ifndef XS_LISTING_ASSEMBLY_H
#define XS_LISTING_ASSEMBLY_H

#include "listing/listing.h"

/* In a statement, each line is a string of C. */
static inline const char *line_start(const listing_order *order)
{
    return order->form == FORM_STATEMENT ? "            \"" : "";
}

static inline const char *line_end(const listing_order *order)
{
    return order->form == FORM_STATEMENT ? "\\n\"\n" : "\n";
}

/* Makes labels unique. */
static inline const char *label_stem(const listing_order *order)
{
    return order->form == FORM_STATEMENT ? "%=" : order->name;
}

__attribute__((format(printf, 2, 3))) void xs_list_line(const listing_order *order,
                                                        const char *format, ...);

/* Prints what precedes the instructions: the constants, at .LSTEM_constants, and the function's
 * label or the start of the asm statement. */
void xs_list_opening(const listing_order *order, const ir_program *ir);

void xs_list_function_end(const listing_order *order);

/* Lines of an asm statement's clobbers, for registers `first` to before `end`: multiples of 8. */
void xs_list_clobbers(FILE *out, const char *prefix, int first, int end);

#endif
