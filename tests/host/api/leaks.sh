# shellcheck shell=bash
command -v valgrind >/dev/null || skip "valgrind is not installed"
# Stripped, because Valgrind cannot read every compiler's debugging information.
compile "-I$INCLUDE" "$SELF.c" "$LIB/libxsmm.a" -s -o program
succeeds_silently valgrind --quiet --leak-check=full --error-exitcode=1 ./program
cat out
