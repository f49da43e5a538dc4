#include "request.h"

#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "files.h"

static const char HELP[] =
    "Usage: xsmm tune [OPTION...]\n"
    "Times the library against the BLAS, with its threads as configured, and writes a\n"
    "table for LIBXSMM_TUNING. It draws a map of who wins where on stderr.\n"
    "\nOptions:\n"
    "  -o, --output FILE       where the table goes [stdout]\n"
    "      --plot FILE.svg     draw the map there too\n"
    "      --blas PATH         the BLAS, if not a preloaded or the system's one\n"
    "  -f, --function NAME     only this routine, such as gemm, gemm_batch or trsm\n"
    "  -r, --precision s|d|c|z only this type\n"
    "      --largest N         only sizes up to N\n"
    "      --seconds N         leave the points not reached by then to the BLAS [100]\n"
    "      --check FILE        time nothing: validate a table and write its normal form\n"
    "  -h, --help              print this text\n"
    "\nExamples:\n"
    "  xsmm tune -o tuning.tsv\n"
    "  xsmm tune --check tuning.tsv\n";

enum { PLOT = 256, BLAS, LARGEST, SECONDS, CHECK };

static const struct option OPTIONS[] = {
    {"output", required_argument, NULL, 'o'},
    {"plot", required_argument, NULL, PLOT},
    {"blas", required_argument, NULL, BLAS},
    {"function", required_argument, NULL, 'f'},
    {"precision", required_argument, NULL, 'r'},
    {"largest", required_argument, NULL, LARGEST},
    {"seconds", required_argument, NULL, SECONDS},
    {"check", required_argument, NULL, CHECK},
    {"help", no_argument, NULL, 'h'},
    {NULL},
};

static routine_id routine_option(const char *name)
{
    const routine_id id = xs_routine_named(name);
    if (id == ROUTINE_COUNT)
        usage_error("--function: there is no routine '%s' here", name);
    return id;
}

static scalar_type type_option(const char *name)
{
    for (scalar_type type = 0; type < TYPE_COUNT; type++)
        if (strcmp(name, TYPE_NAMES[type]) == 0)
            return type;
    usage_error("--precision needs one of s|d|c|z, not '%s'", name);
}

static void take_option(tune_request *r, int option)
{
    switch (option) {
    case 'o':
        r->output = optarg;
        break;
    case PLOT:
        r->plot = optarg;
        break;
    case BLAS:
        r->blas = optarg;
        break;
    case CHECK:
        r->check = optarg;
        break;
    case 'f':
        r->scope.routine = routine_option(optarg);
        break;
    case 'r':
        r->scope.type = type_option(optarg);
        break;
    case LARGEST:
        r->scope.largest = integer_option("--largest", optarg, 2, INT32_MAX);
        break;
    case SECONDS:
        r->seconds = integer_option("--seconds", optarg, 0, INT32_MAX);
        break;
    default:
        fputs(HELP, stdout);
        exit(EXIT_SUCCESS);
    }
}

tune_request read_tune_request(int argc, char **argv)
{
    tune_request r = {"-", .scope = {ROUTINE_COUNT, TYPE_COUNT, INT32_MAX}, .seconds = 100};
    bool measures = false;
    for (int option; (option = next_option(argc, argv, ":o:f:r:h", OPTIONS)) != -1;) {
        take_option(&r, option);
        measures |= option != CHECK && option != 'o';
    }
    if (optind < argc)
        usage_error("unexpected argument '%s'", argv[optind]);
    if (r.check && measures)
        usage_error("--check times nothing, and goes with no option but --output");
    if (r.plot && strcmp(r.plot, r.output) == 0)
        usage_error("--output and --plot both name %s", r.plot);
    require_writable("--output", r.output);
    if (r.plot)
        require_writable("--plot", r.plot);
    return r;
}
