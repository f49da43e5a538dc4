#include "memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli.h"

double bytes_for_sets(const blas_call *call, int64_t count)
{
    double elements = 0;
    for (operand_id id = 0; id < OPERANDS; id++)
        elements += call->offsets[id] + (double)count * extent_of(&call->operands[id]);
    return elements * element_bytes(call->type) + OPERANDS * CACHE_LINE;
}

/* The number after `key` at the start of a line, or infinity. */
static double limit_in(const char *path, const char *key)
{
    FILE *file = fopen(path, "re");
    double limit = INFINITY;
    if (!file)
        return limit;
    for (char line[128], *end; isinf(limit) && fgets(line, sizeof line, file);)
        if (strncmp(line, key, strlen(key)) == 0) {
            const double value = strtod(line + strlen(key), &end);
            limit = end == line + strlen(key) ? INFINITY : value;
        }
    fclose(file);
    return limit;
}

double available_bytes(void)
{
    struct rlimit address_space = {RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    const double limits[] = {
        (double)sysconf(_SC_PHYS_PAGES) * getpagesize(),
        1024 * limit_in("/proc/meminfo", "MemAvailable:"),
        limit_in("/sys/fs/cgroup/memory.max", ""),
        (double)address_space.rlim_cur,
    };
    double least = INFINITY;
    for (int i = 0; i < XS_COUNT(limits); i++)
        least = fmin(least, limits[i]);
    return least;
}

matrix operand_in(const operand_sets *sets, const blas_call *call, operand_id id, int64_t set)
{
    matrix x = call->operands[id];
    x.data = sets->first[id] + set * sets->bytes[id];
    return x;
}

operand_sets allocate_sets(const blas_call *call, int64_t count)
{
    const int element = element_bytes(call->type);
    const int64_t size = round_up((int64_t)bytes_for_sets(call, count), CACHE_LINE);
    operand_sets sets = {allocated(aligned_alloc(CACHE_LINE, size)), .count = count};
    int64_t used = 0;
    for (operand_id id = 0; id < OPERANDS; id++) {
        used = round_up(used, CACHE_LINE) + call->offsets[id] * element;
        sets.first[id] = (char *)sets.block + used;
        sets.bytes[id] = extent_of(&call->operands[id]) * element;
        used += count * sets.bytes[id];
        for (int64_t set = 0; set < count; set++) {
            const matrix x = operand_in(&sets, call, id, set);
            fill_randomly(&x, set * OPERANDS + id);
        }
    }
    return sets;
}
