/* Reads the loaded objects straight from their ELF tables. dlsym and dlopen will not do for this:
 * they clear the host's dlerror, and wait for a constructor that may be waiting for us. */
#ifndef XS_OBJECTS_H
#define XS_OBJECTS_H

#include <link.h>

#include "jit/base.h"

typedef struct {
    ElfW(Addr) base, start, end;
    const ElfW(Dyn) * dynamic;
    const char *path, *strings, *soname;
} object;

/* In the order of loading. */
typedef struct {
    const object *of;
    int count;
} object_list;

enum { MAX_OBJECTS = 4096, NO_OBJECT = -1 };

/* Calls `visit` while no object can be unloaded. */
void xs_objects_visit(void (*visit)(const object_list *all, void *data), void *data);

/* A number that changes whenever an object is loaded or unloaded. */
uint64_t xs_objects_generation(void);

/* The address of what the object defines under this name, or NULL. */
void *xs_object_symbol(const object *o, const char *name);

/* The object's dependency number `n`, or NULL after the last. */
const char *xs_object_needs(const object *o, int n);

bool xs_object_is_called(const object *o, const char *needed);

#endif
