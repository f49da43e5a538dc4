/* Build systems scan this file for these digits, which must be those of libxsmm_config.h. */
#ifndef LIBXSMM_VERSION_H
#define LIBXSMM_VERSION_H

#include "libxsmm_config.h"

#define LIBXSMM_CONFIG_VERSION_MAJOR 2
#define LIBXSMM_CONFIG_VERSION_MINOR 0
#define LIBXSMM_CONFIG_VERSION_UPDATE 0
#define LIBXSMM_CONFIG_VERSION_PATCH 0

#endif
