#include "wrap/shared/binding.h"

#include <dlfcn.h>
#include <string.h>

#include "wrap/shared/objects.h"

enum { MAX_SCOPE = 512 };

typedef struct {
    const char *name;
    const void *site;
    int skipped;
    bool has_asked_loader, should_ask_loader;
    const void *global; /* the loader's answer */
    binding result;
} search;

static int object_at(const object_list *all, const void *address)
{
    for (int i = 0; i < all->count; i++)
        if ((uintptr_t)address >= all->of[i].start && (uintptr_t)address < all->of[i].end)
            return i;
    return NO_OBJECT;
}

static bool needs(const object *user, const object *used)
{
    const char *name = NULL;
    for (int n = 0; (name = xs_object_needs(user, n)) && !xs_object_is_called(used, name); n++)
        continue;
    return name != NULL;
}

/* The object whose loading brought this one in: the program, a preload, or one given to dlopen. */
static int root_of(const object_list *all, int index)
{
    for (int user = 0; user < index; user++)
        if (needs(&all->of[user], &all->of[index])) {
            index = user;
            user = -1;
        }
    return index;
}

/* The program and the preloads all come before the loader itself. */
static bool is_permanent(const object_list *all, int index)
{
    for (int later = root_of(all, index); later < all->count; later++)
        if (xs_object_symbol(&all->of[later], "_dl_debug_state"))
            return true;
    return false;
}

/* Another copy of us would see our address as the caller's. */
static bool is_ours(const object *o)
{
    return o->soname && strcmp(o->soname, "libxsmmext.so") == 0;
}

/* A definer that the program has in front of us has had the call already. */
static bool is_candidate(const object_list *all, int index, const char *name)
{
    const object *o = &all->of[index];
    if (!xs_object_symbol(o, name) || is_ours(o))
        return false;
    return index > object_at(all, xs_narrow_sites) || !is_permanent(all, index);
}

static int candidate_from(const object_list *all, int first, const char *name)
{
    for (int i = first; i < all->count; i++)
        if (is_candidate(all, i, name))
            return i;
    return NO_OBJECT;
}

static bool has_member(const uint16_t scope[], int count, int index)
{
    while (count > 0 && scope[count - 1] != index)
        count--;
    return count > 0;
}

/* Searches the root and its dependencies breadth first, as the loader does. */
static int candidate_under(const object_list *all, int root, const char *name)
{
    uint16_t scope[MAX_SCOPE] = {root};
    for (int next = 0, count = 1; next < count; next++) {
        if (is_candidate(all, scope[next], name))
            return scope[next];
        const char *needed;
        for (int n = 0; count < MAX_SCOPE && (needed = xs_object_needs(&all->of[scope[next]], n));
             n++) {
            int i = 0;
            while (i < all->count && !xs_object_is_called(&all->of[i], needed))
                i++;
            if (i < all->count && !has_member(scope, count, i))
                scope[count++] = i;
        }
    }
    return NO_OBJECT;
}

/* Among several that came by dlopen. A global one wins if it was there when the caller was bound,
 * and only the loader knows which are global. */
static int choose(const object_list *all, search *s, int first)
{
    const int caller = object_at(all, s->site);
    const int root = caller == NO_OBJECT ? 0 : root_of(all, caller);
    const int own = candidate_under(all, root, s->name), global = object_at(all, s->global);
    const int rival = first == own ? candidate_from(all, own + 1, s->name) : first;
    s->should_ask_loader = !s->has_asked_loader && (own == NO_OBJECT || rival < root);
    if (global != NO_OBJECT && (global < root || own == NO_OBJECT) &&
        is_candidate(all, global, s->name))
        return global;
    if (own != NO_OBJECT)
        return own;
    s->result.is_guess = true;
    for (int i = 0; i < s->skipped && first != NO_OBJECT; i++)
        first = candidate_from(all, first + 1, s->name);
    return first;
}

/* A tracer has no dcopy, and a thin CBLAS may leave it to what it depends on. */
static routine *dcopy_behind(const object_list *all, int index, const char *name, bool permanent)
{
    int found = candidate_under(all, index, name);
    if (found == NO_OBJECT && permanent)
        found = candidate_from(all, index, name);
    const bool counts = found != NO_OBJECT && (!permanent || is_permanent(all, found));
    return counts ? (routine *)xs_object_symbol(&all->of[found], name) : NULL;
}

static void search_objects(const object_list *all, void *data)
{
    search *s = data;
    s->result = (binding){0};
    s->should_ask_loader = false;
    int chosen = candidate_from(all, 0, s->name);
    if (chosen == NO_OBJECT)
        return;
    s->result.is_permanent = is_permanent(all, chosen);
    if (!s->result.is_permanent && candidate_from(all, chosen + 1, s->name) != NO_OBJECT)
        chosen = choose(all, s, chosen);
    if (chosen == NO_OBJECT)
        return;
    s->result.gemm = (routine *)xs_object_symbol(&all->of[chosen], s->name);
    s->result.dcopy.fortran = dcopy_behind(all, chosen, "dcopy_", s->result.is_permanent);
    s->result.dcopy.cblas = dcopy_behind(all, chosen, "cblas_dcopy", s->result.is_permanent);
}

binding xs_binding_find(const char *name, const void *site, int skipped)
{
    search s = {name, site, skipped};
    xs_objects_visit(search_objects, &s);
    if (s.should_ask_loader) {
        s.global = dlsym(RTLD_NEXT, name);
        if (!s.global)
            dlerror();
        s.has_asked_loader = true;
        xs_objects_visit(search_objects, &s);
    }
    return s.result;
}

static void check_permanence(const object_list *all, void *data)
{
    search *s = data;
    const int index = object_at(all, s->site);
    s->result.is_permanent =
        index != NO_OBJECT && !is_ours(&all->of[index]) && is_permanent(all, index);
}

bool xs_binding_is_permanent(const void *address)
{
    search s = {.site = address};
    xs_objects_visit(check_permanence, &s);
    return s.result.is_permanent;
}
