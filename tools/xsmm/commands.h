/* The subcommands. Each gets its own name as argv[0], and returns the exit status. */
#ifndef XSMM_COMMANDS_H
#define XSMM_COMMANDS_H

__attribute__((weak)) int run_main(int argc, char **argv);
__attribute__((weak)) int report_main(int argc, char **argv);
__attribute__((weak)) int bench_main(int argc, char **argv);
__attribute__((weak)) int info_main(int argc, char **argv);
__attribute__((weak)) int kernel_main(int argc, char **argv);

#endif
