/* The API's way to the process's settings, registry and report: see policy/home.h. Nothing else in
 * this folder may use the state in src/policy, which may be an idle copy. */
#ifndef XS_API_HOME_H
#define XS_API_HOME_H

#include "policy/home.h"

extern XS_HIDDEN _Atomic(const policy_home *) xs_api_known_home;

const policy_home *xs_api_start(void);

/* These start the library if need be. */

XS_INLINE const policy_home *api_home(void)
{
    const policy_home *known = atomic_load_explicit(&xs_api_known_home, memory_order_acquire);
    return XS_LIKELY(known) ? known : xs_api_start();
}

const architecture *xs_api_architecture(void);

int64_t xs_api_setting(setting_id id);

/* Says why a request failed, unless the verbosity is 0. */
__attribute__((format(printf, 1, 2))) void xs_api_complain(const char *format, ...);

#endif
