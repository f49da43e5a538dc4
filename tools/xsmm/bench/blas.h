/* Finds the real BLAS, and puts the library in front of it. */
#ifndef XSMM_BLAS_H
#define XSMM_BLAS_H

typedef struct {
    void *handle; /* NULL if there is no BLAS */
    const char *path;
} blas_library;

typedef struct {
    void *address; /* NULL if the BLAS lacks the routine */
    char name[32];
} blas_symbol;

/* Without a path: the BLAS in LD_PRELOAD, else the system's. A bad path is a usage error. */
blas_library open_blas(const char *path);

/* The Fortran routine `name`, such as "dgemm", however this BLAS decorates it. */
blas_symbol find_in_blas(const blas_library *blas, const char *name);

/* The file that holds an address, behind all links. The caller frees it. */
char *file_holding(const void *address);

/* Starts the subcommand again with both preloaded, unless they are. Only then does the library
 * take its shortest paths, as it does in a program. */
void preload_library(const blas_library *blas, int argc, char **argv);

#endif
