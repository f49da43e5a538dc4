/* LIBXSMM's header-only form. Here it is the same interface, and needs -lxsmm too. */
#ifndef LIBXSMM_SOURCE_H
#define LIBXSMM_SOURCE_H

#include "libxsmm.h"

#endif
