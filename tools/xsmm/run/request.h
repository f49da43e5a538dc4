/* The command line of xsmm run. */
#ifndef XSMM_REQUEST_H
#define XSMM_REQUEST_H

#include "report/outputs.h"

typedef struct {
    char **command;
    bool profile, verify, compare;
    int rounds;
    outputs outputs;
} run_request;

/* Exits after --help or a usage error. */
run_request parse_run_request(int argc, char **argv);

#endif
