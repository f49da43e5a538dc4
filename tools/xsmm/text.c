#include "text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

typedef struct {
    unsigned code;
    int size; /* 0 if the bytes are no UTF-8 */
} character;

/* Not mbrtowc, since compute nodes often have no UTF-8 locale. */
static character decode(const char *text)
{
    static const unsigned LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;

    if (bytes[0] < 0x80)
        return (character){bytes[0], 1};
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return (character){0};
    const int size = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    unsigned code = bytes[0] & 0x7f >> size;

    for (int i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return (character){0};
        code = code << 6 | (bytes[i] & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return (character){code, code < LEAST[size] || code > 0x10ffff || is_surrogate ? 0 : size};
}

/* C0, C1, and the separators and direction marks that would rearrange a line. */
static bool is_control(unsigned code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void print_escaped(FILE *out, const char *text, const char *as_entities)
{
    while (*text) {
        const character c = decode(text);

        if (!c.size)
            fprintf(out, "\\x%02x", (unsigned char)*text);
        else if (is_control(c.code))
            fprintf(out, c.size == 1 ? "\\x%02x" : "\\u%04x", c.code);
        else if (strchr(as_entities, *text))
            fprintf(out, "&#%u;", c.code);
        else
            fwrite(text, 1, c.size, out);
        text += c.size ? c.size : 1;
    }
}

void print_text(FILE *out, const char *text)
{
    print_escaped(out, text, "");
}

void print_markup(FILE *out, const char *text)
{
    print_escaped(out, text, "<>&\"'");
}

char *as_utf8(const char *text)
{
    static const char REPLACEMENT[] = "\xef\xbf\xbd";
    char *const copy = allocated(calloc(strlen(text) + 1, strlen(REPLACEMENT)));

    for (char *end = copy; *text;) {
        const int size = decode(text).size;

        end = size ? mempcpy(end, text, size) : stpcpy(end, REPLACEMENT);
        text += size ? size : 1;
    }
    return copy;
}
