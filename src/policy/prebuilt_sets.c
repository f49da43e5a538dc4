/* `make MNK=...` compiles a generated file in place of this one. */
#include "policy/prebuilt.h"

const prebuilt_set xs_prebuilt_sets[] = {{0}};
