/* The numbers in a key and its hash, as macros, because assembly needs them too. */
#ifndef XS_KEY_NUMBERS_H
#define XS_KEY_NUMBERS_H

#define KEY_SIZE_BITS 20
#define KEY_STRIDE_BITS 31

#define STRIDES_FACTOR 0x2545f491
#define MODE_FACTOR 0x6c8e9cf5
#define HASH_FACTOR 0x9e3779b97f4a7c15
#define SLOT_SHIFT 41

#endif
