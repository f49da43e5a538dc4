# shellcheck shell=bash
for makefile in "$TESTS"/../../samples/*/Makefile; do
    folder=$(dirname "$makefile")
    runs with MAKEFLAGS= make -C "$folder" check \
        LIB="$LIB" OUT="$PWD/${folder##*/}" WERROR="${WERROR-}"
done
ok "each sample builds and checks its result"
