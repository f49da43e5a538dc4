# Turns free-form Fortran with tables into source that is valid in both fixed and free form.
#
#   #table NAME COLUMN...     starts a table
#   #row VALUE...             adds a row to it, in which - is the empty value
#   #each NAME ... #end       repeats lines for each row, with its values in place of {COLUMN}
#
# Other lines that start with # are dropped.

$1 == "#table" { table = $2; for (i = 3; i <= NF; i++) column[table, ++columns[table]] = $i }
$1 == "#row" { rows[table]++; for (i = 2; i <= NF; i++) cell[table, rows[table], i - 1] = $i }
$1 == "#each" { open[++depth] = NR }
$1 == "#end" { end_of[open[depth--]] = NR }
{ line[NR] = $0 }
END { expand(1, NR) }

function expand(at, last,    word) {
    for (; at <= last; at++) {
        split(line[at], word)
        if (word[1] == "#each") {
            repeat(word[2], at)
            at = end_of[at]
        } else if (line[at] !~ /^#/) {
            lay_out(substitute(line[at], at), at)
        }
    }
}

function repeat(table, at,    row, i) {
    if (!columns[table] || !end_of[at])
        fail(at, "#each needs a table and an #end")
    for (row = 1; row <= rows[table]; row++) {
        for (i = 1; i <= columns[table]; i++)
            value["{" column[table, i] "}"] = cell[table, row, i] == "-" ? "" : cell[table, row, i]
        expand(at + 1, end_of[at] - 1)
    }
}

function substitute(text, at,    name) {
    while (match(text, /[{][a-z_]+[}]/)) {
        name = substr(text, RSTART, RLENGTH)
        if (!(name in value))
            fail(at, "no column is called " name)
        text = substr(text, 1, RSTART - 1) value[name] substr(text, RSTART + RLENGTH)
    }
    return text
}

# Fixed form continues with a mark in column 6, and ignores free form's mark in column 73.
function lay_out(text, at,    continues) {
    continues = sub(/ *&$/, "", text)
    if (text != "")
        text = (continued ? "     &" : "      ") text
    if (length(text) > 72 && text !~ /^ *!/)
        fail(at, "too long for fixed form: " text)
    printf continues ? "%-72s&\n" : "%s\n", text
    continued = continues
}

function fail(at, problem) {
    print FILENAME ":" at ": " problem | "cat >&2"
    exit 1
}
