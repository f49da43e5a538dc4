/* Verdicts and child processes. None of this uses the heap or stdio's buffers. */
#ifndef HARNESS_H
#define HARNESS_H

#include "product.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* The thread's latest call, which a failure names. */
extern _Thread_local product latest_product;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void skip(const char *reason);
int ok(const char *reason); /* Returns main's result. */

/* Turns a crash into a failure, so that it names the product. */
void catch_crashes(void);

/* Runs body in a child, which then calls exit. This process ends too unless the child succeeds. */
void in_child(void (*body)(int), int argument);

/* Runs body in that many threads, numbered from 0. They must be joined to start others. */
void start_threads(int count, void (*body)(int));
void join_threads(void);

/* Executes this program afresh, with one argument. */
_Noreturn void restart(const char *argument);

#endif
