# shellcheck shell=bash
# shellcheck disable=SC2016 # These backticks are Markdown's.
sed -n '/^```c$/,/^```$/{/^```/!p}' "$TESTS/../../docs/api.md" >example.c
api_program example example.c
runs ./example
ok "the reference's example is right"
