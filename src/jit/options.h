/* A problem's options and strides, as BLAS spells them. */
#ifndef XS_OPTIONS_H
#define XS_OPTIONS_H

#include "jit/signature.h"

typedef struct {
    const char *name;
    const char *letters;
    int first_number; /* CBLAS counts the letters from here */
    int flag, flagged_letter;
} option_spelling;

enum { OPTION_KINDS = ARGUMENT_DIAG + 1, ARGUMENT_KINDS = ARGUMENT_INCC + 1 };

static const option_spelling SPELLINGS[OPTION_KINDS] = {
    [ARGUMENT_SIDE] = {"side", "lr", 141, OPTION_RIGHT, 1},
    [ARGUMENT_UPLO] = {"uplo", "ul", 121, OPTION_UPPER, 0},
    [ARGUMENT_TRANS] = {"trans", "ntc", 111},
    [ARGUMENT_TRANSB] = {"trans", "ntc", 111},
    [ARGUMENT_DIAG] = {"diag", "nu", 131, OPTION_UNIT, 1},
};

static const char *const STRIDE_NAMES[ARGUMENT_KINDS] = {[ARGUMENT_LDA] = "lda",
                                                         [ARGUMENT_LDB] = "ldb",
                                                         [ARGUMENT_INCB] = "incx",
                                                         [ARGUMENT_LDC] = "ldc",
                                                         [ARGUMENT_INCC] = "incy"};

static inline bool is_option(argument_kind kind)
{
    return kind >= ARGUMENT_SIDE && kind <= ARGUMENT_DIAG;
}

/* A leading dimension or an increment. */
static inline bool is_stride(argument_kind kind)
{
    return STRIDE_NAMES[kind] != NULL;
}

/* In lower case. */
static inline char letter_of(const gemm_problem *p, argument_kind option)
{
    const option_spelling *s = &SPELLINGS[option];
    if (!s->flag)
        return (char)(option == ARGUMENT_TRANS ? p->transa : p->transb);
    return s->letters[p->options & s->flag ? s->flagged_letter : !s->flagged_letter];
}

typedef struct {
    char letters[3];
} option_string;

/* As reports give it: GEMM's two transpositions go together. */
static inline option_string option_text(const gemm_problem *p, argument_kind option)
{
    const bool has_two = takes(p->routine, ARGUMENT_TRANSB);
    return (option_string){{letter_of(p, option), (char)(has_two ? p->transb : 0)}};
}

static inline int64_t stride_argument(const gemm_problem *p, argument_kind kind)
{
    if (kind == ARGUMENT_LDA)
        return p->lda;
    return kind == ARGUMENT_LDB || kind == ARGUMENT_INCB ? p->ldb : p->ldc;
}

#endif
