#include "matrix_market.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

/* The format's own limit on a line. Comments may be longer. */
enum { LINE_BYTES = 1024, MOST_WORDS = 6 };

static const char BLANKS[] = " \t\f\v", DIGITS[] = "0123456789";

/* Where an entry was first seen. Line 0 marks a free slot. */
typedef struct {
    sparse_entry entry;
    int64_t line;
} sighting;

typedef struct {
    FILE *file;
    matrix_fault *fault;
    int64_t line;
    bool has_banner, is_at_end;
    int entry_words; /* 0 until the banner or the first entry tells */
    char text[LINE_BYTES + 1];
    char *words[MOST_WORDS];
    int word_count;
    sighting *seen;
    int seen_bits;
} reader;

/* Returns false. A cause may quote the file, which must not steer a terminal. */
__attribute__((format(printf, 2, 3))) static bool refuse(reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->fault->cause, sizeof r->fault->cause, format, arguments);
    va_end(arguments);
    for (char *c = r->fault->cause; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    r->fault->line = max_of(r->line, 1);
    return false;
}

/* Any of LF, CRLF and CR ends a line. */
static int next_character(FILE *file)
{
    const int c = getc_unlocked(file);
    if (c != '\r')
        return c;
    const int next = getc_unlocked(file);
    if (next != '\n')
        ungetc(next, file);
    return '\n';
}

static bool read_line(reader *r)
{
    static const char BOM[] = "\xef\xbb\xbf";
    size_t size = 0;
    bool has_comment = false;
    int c = next_character(r->file);
    r->is_at_end = c == EOF;
    r->line += !r->is_at_end;
    for (; c != EOF && c != '\n'; c = next_character(r->file)) {
        if (c == '\0')
            return refuse(r, "this is not plain text: unpack it, or save it as UTF-8");
        has_comment |= c == '%';
        if (size < LINE_BYTES)
            r->text[size++] = (char)c;
        else if (!has_comment)
            return refuse(r, "the line is longer than %d characters", LINE_BYTES);
        if (size == strlen(BOM) && !memcmp(r->text, BOM, size))
            size = 0;
    }
    r->text[size] = '\0';
    return !ferror(r->file) || refuse(r, "%s", strerror(errno));
}

static void split(reader *r, char *text)
{
    char *rest = NULL;
    r->word_count = 0;
    for (char *word = strtok_r(text, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest))
        if (r->word_count++ < MOST_WORDS)
            r->words[r->word_count - 1] = word;
}

static bool word_is(const reader *r, int index, const char *word)
{
    return index < r->word_count && !strcasecmp(r->words[index], word);
}

static bool read_banner(reader *r)
{
    r->has_banner = true;
    if (word_is(r, 2, "array"))
        return refuse(r,
                      "the 'array' format has no pattern: write a sparse matrix, as 'coordinate'");
    if (r->word_count < 4 || !word_is(r, 1, "matrix") || !word_is(r, 2, "coordinate"))
        return refuse(r, "expected '%%%%MatrixMarket matrix coordinate FIELD general'");
    r->entry_words = word_is(r, 3, "pattern") ? 2 : 3;
    if (r->entry_words == 3 && !word_is(r, 3, "real") && !word_is(r, 3, "double") &&
        !word_is(r, 3, "integer") && !word_is(r, 3, "unsigned-integer"))
        return refuse(r, "the field '%.40s' is not real, integer or pattern", r->words[3]);
    /* Nothing says where the other half's values would lie in the packed array. */
    if (r->word_count > 4 && !word_is(r, 4, "general"))
        return refuse(r,
                      "a '%.40s' matrix is not supported: list every entry, as 'general' "
                      "(in SciPy, mmwrite(..., symmetry='general'))",
                      r->words[4]);
    return true;
}

/* A banner counts wherever it is misplaced or mistyped, or half a matrix might pass for all. */
static bool read_comment(reader *r, char *comment)
{
    const size_t marks = strspn(comment, "% \t");
    const bool is_attached = comment[marks - 1] == '%';
    split(r, comment + marks);
    const bool is_banner = word_is(r, 0, "MatrixMarket") &&
                           (is_attached || word_is(r, 2, "coordinate") || word_is(r, 2, "array"));
    return !is_banner || r->has_banner || read_banner(r);
}

/* Splits the next line that has data. At the end of the file there are no words. */
static bool read_words(reader *r)
{
    do {
        if (!read_line(r))
            return false;
        char *comment = strchr(r->text, '%');
        if (comment && !r->seen && !read_comment(r, comment))
            return false;
        if (comment)
            *comment = '\0';
        split(r, r->text);
    } while (!r->word_count && !r->is_at_end);
    return true;
}

static const char *after_sign(const char *text)
{
    return text + (*text == '+' || *text == '-');
}

static bool read_integer(reader *r, int index, const char *name, int64_t least, int64_t most,
                         int64_t *value)
{
    const char *word = r->words[index], *digits = after_sign(word);
    if (!*digits || digits[strspn(digits, DIGITS)])
        return refuse(r, "the %s '%.40s' is not a whole number", name, word);
    *value = strtoll(word, NULL, 10);
    return (*value >= least && *value <= most) ||
           refuse(r, "the %s %.40s is out of range: it must be from %" PRId64 " to %" PRId64, name,
                  word, least, most);
}

/* Fortran writes D or Q for E, and no letter at all before three digits. */
static bool is_number(const char *word)
{
    const char *at = after_sign(word);
    if (!strcasecmp(at, "inf") || !strcasecmp(at, "infinity") || !strcasecmp(at, "nan"))
        return true;
    const size_t whole = strspn(at, DIGITS), point = at[whole] == '.';
    const size_t fraction = strspn(at + whole + point, DIGITS);
    at += whole + point + fraction;
    if (!whole && !fraction)
        return false;
    if (!*at)
        return true;
    at = after_sign(at + (strchr("eEdDqQ", *at) != NULL));
    return *at && !at[strspn(at, DIGITS)];
}

static bool read_sizes(reader *r, matrix_pattern *p)
{
    if (!read_words(r))
        return false;
    if (r->word_count != 3)
        return refuse(r, "expected the sizes 'rows columns entries', but %s",
                      r->word_count ? "the line does not have three words" : "the file ends");
    if (!read_integer(r, 0, "number of rows", 0, INT32_MAX, &p->rows) ||
        !read_integer(r, 1, "number of columns", 0, INT32_MAX, &p->columns) ||
        !read_integer(r, 2, "number of entries", 0, MOST_MATRIX_ENTRIES, &p->count))
        return false;
    r->seen_bits = __builtin_ctz(power_above((int)p->count + 1)) + 1;
    r->seen = calloc((size_t)1 << r->seen_bits, sizeof *r->seen);
    p->entries = calloc(p->count + 1, sizeof *p->entries);
    return (r->seen && p->entries) || refuse(r, "%s", strerror(ENOMEM));
}

/* The slot that has the entry, or the free one where it belongs. */
static sighting *slot_of(const reader *r, sparse_entry entry)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    const uint64_t mixed = ((uint64_t)entry.row << 32 | (uint32_t)entry.column) * golden;
    for (uint64_t i = (mixed ^ mixed >> 32) * golden >> (64 - r->seen_bits);; i++) {
        sighting *slot = &r->seen[i & ((1U << r->seen_bits) - 1)];
        if (!slot->line || !memcmp(&slot->entry, &entry, sizeof entry))
            return slot;
    }
}

static bool read_entry(reader *r, const matrix_pattern *p, sparse_entry *entry)
{
    int64_t row = 0, column = 0;
    if (!r->entry_words)
        r->entry_words = r->word_count == 2 ? 2 : 3;
    if (r->word_count != r->entry_words)
        return refuse(r, "expected 'row column%s', but the line has %d word%s",
                      r->entry_words == 3 ? " value" : "", r->word_count,
                      r->word_count > 1 ? "s" : "");
    if (!read_integer(r, 0, "row index", 1, p->rows, &row) ||
        !read_integer(r, 1, "column index", 1, p->columns, &column))
        return false;
    if (r->word_count == 3 && !is_number(r->words[2]))
        return refuse(r, "the value '%.40s' is not a number", r->words[2]);

    *entry = (sparse_entry){(int32_t)row - 1, (int32_t)column - 1};
    sighting *slot = slot_of(r, *entry);
    if (slot->line)
        return refuse(
            r, "duplicate entry: line %" PRId64 " has row %" PRId64 ", column %" PRId64 " too",
            slot->line, row, column);
    *slot = (sighting){*entry, r->line};
    return true;
}

static bool read_entries(reader *r, const matrix_pattern *p)
{
    const int64_t size_line = r->line;
    for (int64_t i = 0; read_words(r); i++) {
        if (r->is_at_end && i == p->count)
            return true;
        if (r->is_at_end || i == p->count)
            return refuse(
                r, "wrong count: line %" PRId64 " announces %" PRId64 " entries, but %s %" PRId64,
                size_line, p->count, r->is_at_end ? "the file ends after" : "this is entry",
                i + !r->is_at_end);
        if (!read_entry(r, p, &p->entries[i]))
            break;
    }
    return false;
}

bool read_matrix_market(FILE *file, matrix_pattern *pattern, matrix_fault *fault)
{
    reader r = {file, fault};
    *pattern = (matrix_pattern){0};
    const bool is_read = read_sizes(&r, pattern) && read_entries(&r, pattern);
    free(r.seen);
    if (!is_read) {
        free(pattern->entries);
        *pattern = (matrix_pattern){0};
    }
    return is_read;
}
