/* Every name but GEMM's enters through the host's trampoline, which saves the arguments here. So
 * one function can read any list of them, and a forwarded call leaves just as it came. */
#ifndef XS_FRAME_H
#define XS_FRAME_H

#include "wrap/arguments.h"

enum { REGISTER_ARGUMENTS = 6 };

typedef struct {
    int64_t registers[REGISTER_ARGUMENTS];
    double reals[2], alignment; /* a float takes the start of one */
    const void *site;
    int64_t stacked[];
} frame;

typedef struct entrance entrance;

/* Returns the routine that must finish the call, or NULL if nothing is left to do. */
typedef routine *frame_handler(entrance *e, const frame *f);

struct entrance {
    route route;
    frame_handler *handle;
    scalar_type type;
    route *gemm; /* of the same type and family */
};

/* Where argument number `index` lies, counting integers and pointers from 0. */
XS_INLINE const int64_t *slot_of(const frame *f, int index)
{
    return index < REGISTER_ARGUMENTS ? &f->registers[index]
                                      : &f->stacked[index - REGISTER_ARGUMENTS];
}

XS_INLINE void *pointer_in(const frame *f, int index)
{
    void *pointer;
    memcpy(&pointer, slot_of(f, index), sizeof pointer);
    return pointer;
}

/* Fortran passes an integer by address, and CBLAS by value. */
XS_INLINE int64_t integer_argument(const frame *f, int index, bool is_cblas, integer_width width)
{
    return integer_at(is_cblas ? slot_of(f, index) : pointer_in(f, index), width);
}

#define DECLARE_HANDLERS(name, ...) \
    frame_handler xs_handle_##name##_FORTRAN, xs_handle_##name##_CBLAS;
EACH_ROUTINE(DECLARE_HANDLERS, )
DECLARE_HANDLERS(groups, )
DECLARE_HANDLERS(strided, )

#endif
