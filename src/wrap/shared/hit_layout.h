/* The numbers that hit.S shares with C. exports.c checks them. */
#ifndef XS_HIT_LAYOUT_H
#define XS_HIT_LAYOUT_H

#define ENTRY_MODE 0
#define ENTRY_M 4
#define ENTRY_N 6
#define ENTRY_K 8
#define ENTRY_LDA 12
#define ENTRY_LDB 16
#define ENTRY_LDC 20
#define ENTRY_KERNEL 24
#define ENTRY_BYTES 32
#define SLOT_FACTOR 0x61c88647
#define SLOT_SHIFT 20
#define TABLE_MASK 0
#define TABLE_ENTRIES 8
#define TALLY_CREDIT 0
#define ROUTE_WIDTH 0
#define NARROW_WIDTH 1
#define SITE_MASK 0x1ffc

#endif
