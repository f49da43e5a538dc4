# shellcheck shell=bash
# Random kernels from $GENERATOR, and their check by kernels.c.
RANDOM=1 count=0
readonly PRECISIONS=(SP DP) PREFETCHES=(nopf BL2viaC)
readonly SCALARS=(1 1 0 -1 2.5) SIZES=(1 2 3 4 5 7 8 9 13 16 23 35)

# pattern FILE ROWS COLUMNS PERCENT: entries in random order.
pattern() {
    awk -v rows="$2" -v columns="$3" -v percent="$4" -v seed=$RANDOM 'BEGIN {
        srand(seed)
        for (i = 0; i < rows * columns; i++)
            if (100 * rand() < percent)
                entry[count++] = (i % rows + 1) " " (int(i / rows) + 1)
        print "%%MatrixMarket matrix coordinate real general\n" rows, columns, count + 0
        for (; count; entry[i] = entry[--count])
            print entry[i = int(count * rand())], 1.5
    }' >"$1"
}

# add FORM ARCH M N K [ALPHA BETA]: generates a kernel, and lists its arguments for kernels.c.
add() {
    local kind=$1 m=$3 n=$4 k=$5 name=kernel$((++count)) file=kernels.c matrix=()
    local lda=$((m + RANDOM % 3)) ldb=$((k + RANDOM % 3)) ldc=$((m + RANDOM % 2))
    case $1 in
    dense_asm) file=kernels.s ;;
    sparse_a) kind=sparse lda=0 && pattern "$name" $((m + 1)) $((k + 1)) 30 ;;
    sparse_b) kind=sparse ldb=0 && pattern "$name" $((k + 1)) $((n + 1)) 30 ;;
    sparse_csr) lda=0 ldb=$((n + 1)) ldc=$n && pattern "$name" "$m" "$k" 30 ;;
    esac
    [[ $kind != sparse* ]] || matrix=("$name")
    local arguments=("$name" "$m" "$n" "$k" "$lda" "$ldb" "$ldc" "${6:-${SCALARS[RANDOM % 5]}}"
        "${7:-${SCALARS[RANDOM % 5]}}" 0 0 "$2" "${PREFETCHES[RANDOM % 2]}"
        "${PRECISIONS[RANDOM % 2]}")
    "$GENERATOR" "$kind" $file "${arguments[@]}" "${matrix[@]}"
    echo "$kind ${arguments[*]}" >>cases
}

# add_every_form ARCH
add_every_form() {
    local form rounds i
    for form in dense dense_asm sparse_a sparse_b sparse_csr; do
        rounds=${ROUNDS:-12}
        [[ $form == dense* && $1 != noarch ]] || rounds=$((rounds / 3))
        for ((i = 0; i < rounds; i++)); do
            add $form "$1" "${SIZES[RANDOM % 12]}" "${SIZES[RANDOM % 12]}" \
                "${SIZES[RANDOM % 12]}"
        done
    done
    # The first needs a panel on the stack, and the second is computed as its transpose.
    add dense "$1" 37 70 20 1 1
    add dense "$1" 1 19 9 -2 0.5
    add sparse_b "$1" 3 3 3 0 1 # nothing to do
}

# check_kernels COMMAND...: compiles what was added with each line of options on the input, and runs
# the command on the result.
check_kernels() {
    local options
    # The test finds the kernels by their plain names.
    printf '%s\n' '#ifdef __cplusplus' 'extern "C" {' '#endif' '#include "kernels.c"' \
        '#ifdef __cplusplus' '}' '#endif' >all.c
    while read -ra options; do
        "${CC:-cc}" "${options[@]}" -Wall -Wextra -pedantic -Wshadow -Werror -fPIC -shared all.c \
            -x assembler kernels.s -Wl,-z,text,--fatal-warnings -o kernels.so
        succeeds_silently "$@" ./kernels.so <cases
    done
}
