#ifndef XS_VERSION_H
#define XS_VERSION_H

#define XS_VERSION "0.1"

/* The release of LIBXSMM whose interface we follow, 2.0, in its own encoding. */
enum { INTERFACE_VERSION = 2 << 24 };

#endif
