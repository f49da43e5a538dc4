/* The numbers in a key and its hash, as macros, because assembly needs them too. */
#ifndef XS_KEY_NUMBERS_H
#define XS_KEY_NUMBERS_H

#define KEY_SIZE_BITS 20
#define KEY_STRIDE_BITS 31

#define KEY_CLASSES_SHIFT 16 /* of the four bits in the mode for alpha and beta */

#define SIZES_FACTOR 0x9e3779b97f4a7c15
#define STRIDES_FACTOR 0xc2b2ae3d27d4eb4f
#define MODE_FACTOR 0xd6e8feb86659fd93
#define SLOT_SHIFT 41

#endif
