#include "words.h"

#include <ctype.h>
#include <err.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char KEYWORDS[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t "
    "char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof union unsigned using virtual "
    "void volatile wchar_t while xor xor_eq typeof_unqual _Alignas _Alignof _Atomic _BitInt _Bool "
    "_Complex _Decimal128 _Decimal32 _Decimal64 _Generic _Imaginary _Noreturn _Static_assert "
    "_Thread_local";

const char *usage_text;

void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vwarnx(format, arguments);
    va_end(arguments);
    if (usage_text)
        fprintf(stderr, "\n%s", usage_text);
    exit(EXIT_FAILURE);
}

int read_integer(const char *what, const char *word, int least, int most)
{
    char *end;
    const long long value = strtoll(word, &end, 10);
    if (end == word || *end || value < least || value > most)
        refuse("%s needs a whole number from %d to %d, not '%s'", what, least, most, word);
    return (int)value;
}

double read_real(const char *what, const char *word, scalar_type type)
{
    char *end;
    const double value = type == TYPE_F32 ? strtof(word, &end) : strtod(word, &end);
    if (end == word || *end || !isfinite(value))
        refuse("%s needs a number that is finite in %s precision, not '%s'", what,
               type == TYPE_F32 ? "single" : "double", word);
    return value;
}

/* -1 if it is none of them. */
static int place_among(const char *words, const char *word)
{
    for (int place = 0; *words; place++) {
        const size_t length = strcspn(words, " ");
        if (length == strlen(word) && !memcmp(words, word, length))
            return place;
        words += length + (words[length] == ' ');
    }
    return -1;
}

int read_choice(const char *what, const char *word, const char *choices)
{
    const int place = place_among(choices, word);
    if (place < 0)
        refuse("%s cannot be '%s'; it is one of: %s", what, word, choices);
    return place;
}

const char *read_identifier(const char *what, const char *word)
{
    const char *end = word;
    while (isalpha((unsigned char)*end) || *end == '_' ||
           (end > word && isdigit((unsigned char)*end)))
        end++;
    if (end == word || *end)
        refuse("%s needs an identifier, not '%s'", what, word);
    if (place_among(KEYWORDS, word) >= 0)
        refuse("%s needs an identifier, and '%s' is a keyword of C or C++", what, word);
    return word;
}
