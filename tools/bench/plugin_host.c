/* plugin_host PLUGIN [ARGUMENT...]
 *
 * Runs the main function of a plug-in that is loaded as Python loads its modules, so that the
 * plug-in's BLAS is not in the global scope. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: plugin_host PLUGIN [ARGUMENT...]\n", stderr);
        return 2;
    }
    void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    int (*plugin_main)(int, char **) = plugin ? dlsym(plugin, "main") : NULL;
    if (!plugin_main) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    return plugin_main(argc - 1, argv + 1);
}
