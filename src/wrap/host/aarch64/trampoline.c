#include "wrap/host/aarch64/trampoline.h"

#define WORD_AT(i) words[i],

void xs_trampoline(entrance *e, const void *site, const int64_t words[ANY_WORDS], double first_real,
                   double second_real)
{
    union {
        frame f;
        int64_t room[sizeof(frame) / sizeof *words + ANY_WORDS - REGISTER_ARGUMENTS];
    } saved;
    memcpy(saved.f.registers, words, sizeof saved.f.registers);
    memcpy(saved.f.stacked, words + REGISTER_ARGUMENTS, sizeof saved - sizeof(frame));
    saved.f.reals[0] = first_real;
    saved.f.reals[1] = second_real;
    saved.f.site = site;
    routine *real = e->handle(e, &saved.f);
    if (real)
        ((void (*)(ANY_PARAMETERS))real)(EACH_WORD(WORD_AT) first_real, second_real);
}
