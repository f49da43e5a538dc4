/* What the subcommands share: options, messages, and text that is safe on a terminal. */
#ifndef XSMM_CLI_H
#define XSMM_CLI_H

#include <getopt.h>
#include <stdio.h>

#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

enum { EXIT_USAGE = 2 };

/* Names the subcommand in the messages that follow. */
void set_subcommand(const char *name);

/* Each writes "xsmm SUBCOMMAND: message" to stderr, through print_text. `fatal` then exits with
 * status 1. `usage_error` points to --help, and exits with EXIT_USAGE. */
PRINTF_LIKE void complain(const char *format, ...);
PRINTF_LIKE _Noreturn void fatal(const char *format, ...);
PRINTF_LIKE _Noreturn void usage_error(const char *format, ...);

/* getopt_long, with a usage error for an unknown option or a missing value. `letters` must start
 * with ":", or with "+:" to stop at the first operand. */
int next_option(int argc, char **argv, const char *letters, const struct option *options);

/* The value of `option` (spelled with its dashes), or a usage error. */
long integer_option(const char *option, const char *value, long least, long most);

/* Returns its argument, or exits if an allocation has failed. */
__attribute__((returns_nonnull)) void *allocated(void *memory);

/* Like sprintf, into memory that the caller frees. */
PRINTF_LIKE char *formatted(const char *format, ...);

#endif
