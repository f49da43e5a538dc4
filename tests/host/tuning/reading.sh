# shellcheck shell=bash
# shellcheck disable=SC2016 # The dollar signs are sed's.
# However the stored table is saved again, it means the same.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

# survives COMMAND...: the command rewrites the table.
survives() {
    "$@" <"$STORED_TABLE" >saved
    runs xsmm tune --check saved
    diff -ai "$STORED_TABLE" out || fail "another table after: $*"
}

survives cat
cmp "$STORED_TABLE" out
reports 'xsmm tune: note: the table was measured on another CPU'
survives sed '1s/^/\xef\xbb\xbf/; s/$/\r/'
survives tr '\n' '\r'
survives iconv -t UTF-16
survives tr '\t' ';'
survives sed 's/.*/"&"/; s/\t/","/g'
survives sed '/^cpu/!s/\t/   /g'
survives sed 's/\t/ \t /g; s/$/\t\t/; s/^/\t/'
survives tr '[:lower:]' '[:upper:]'
survives sed -e '1i "Our cluster, June' -e '1i Format, as agreed, below' -e '5i Measured by Ada' -e 's/$/\n\t\t\n# why/'
survives sed '5s/$/\tnote/; 7s/$/\tchecked twice/; s/\t8\t/\t8.0\t/'
survives sed -E '5,$s/(.*)\t(.*)/\2\t\1/'
survives sed '6h; 6d; 7p; $G'
survives head -c -1
ok "fourteen ways to save it"
