#include "request.h"

#include <stdlib.h>

#include "compare.h"

static const char HELP[] =
    "Usage: xsmm run [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
    "Runs a program with the library preloaded, then prints one summary of all its\n"
    "processes on standard error.\n\n"
    "  --profile     list the shapes that took longest, and estimate the time saved\n"
    "  --verify      check the first calls of each shape against the real BLAS\n"
    "  --compare     run it again without and with the library in turn, and time that\n"
    "  --rounds N    how many such pairs of runs to time (5)\n" OUTPUT_HELP
    "  -h, --help    print this help\n\n"
    "--html implies --profile. The exit status is the program's, or 1 if that is 0 and\n"
    "--verify found a mismatch.\n\n"
    "Examples:\n"
    "  xsmm run --profile ./solver input.dat\n"
    "  xsmm run --verify --html job.html mpirun -n 4 ./solver\n"
    "  xsmm run --compare --rounds 3 python3 fit.py\n";

enum { OPTION_PROFILE = FIRST_OWN_OPTION, OPTION_VERIFY, OPTION_COMPARE, OPTION_ROUNDS };
enum { DEFAULT_ROUNDS = 5 };

static const struct option OPTIONS[] = {
    {"profile", no_argument, NULL, OPTION_PROFILE},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"compare", no_argument, NULL, OPTION_COMPARE},
    {"rounds", required_argument, NULL, OPTION_ROUNDS},
    {"help", no_argument, NULL, 'h'},
    OUTPUT_OPTIONS,
    {NULL},
};

static void take_option(run_request *r, int option)
{
    switch (option) {
    case 'h':
        fputs(HELP, stdout);
        exit(EXIT_SUCCESS);
    case OPTION_PROFILE:
        r->profile = true;
        break;
    case OPTION_VERIFY:
        r->verify = true;
        break;
    case OPTION_COMPARE:
        r->compare = true;
        break;
    case OPTION_ROUNDS:
        r->rounds = (int)integer_option("--rounds", optarg, 1, MOST_ROUNDS);
        break;
    default:
        take_output_option(&r->outputs, option, optarg);
    }
}

run_request parse_run_request(int argc, char **argv)
{
    run_request r = {.outputs.top = DEFAULT_TOP};

    for (int option; (option = next_option(argc, argv, "+:h", OPTIONS)) != -1;)
        take_option(&r, option);
    if (optind == argc)
        usage_error("no program was named");
    if (r.rounds && !r.compare)
        usage_error("--rounds needs --compare");
    r.command = argv + optind;
    r.rounds = r.rounds ? r.rounds : DEFAULT_ROUNDS;
    r.profile |= r.outputs.html != NULL;
    return r;
}
