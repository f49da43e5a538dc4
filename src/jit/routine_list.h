/* The real routines around GEMM. Each has a row here and a recipe in routines/. The Makefile reads
 * this list too, so it holds only macros. */
#ifndef XS_ROUTINE_LIST_H
#define XS_ROUTINE_LIST_H

/* X(name, what a tuning table calls our method, what is ours by default, the arguments in Fortran's
 * order). The third has the largest order, the largest m * n * k in default thresholds, and whether
 * the vendor gets crowded factors. */
// clang-format off
#define EACH_ROUTINE(X, ...)                                                                               \
 X(gemv,  "product",   (64,  1, 0), (TRANS, M, N, ALPHA, A, LDA, B, INCB, BETA, C, INCC), __VA_ARGS__)     \
 X(symv,  "expand",    (48,  1, 0), (UPLO, N, ALPHA, A, LDA, B, INCB, BETA, C, INCC), __VA_ARGS__)         \
 X(symm,  "expand",    (128, 1, 1), (SIDE, UPLO, M, N, ALPHA, A, LDA, B, LDB, BETA, C, LDC), __VA_ARGS__)  \
 X(syrk,  "blocks",    (128, 1, 1), (UPLO, TRANS, N, K, ALPHA, A, LDA, BETA, C, LDC), __VA_ARGS__)         \
 X(syr2k, "blocks",    (64,  1, 1), (UPLO, TRANS, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC), __VA_ARGS__) \
 X(trmm,  "recursive", (64,  1, 1), (SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, C, LDC), __VA_ARGS__)   \
 X(trsm,  "recursive", (256, 4, 0), (SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, C, LDC), __VA_ARGS__)
// clang-format on

#endif
