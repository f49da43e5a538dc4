/* Memory in which a stray access faults, and limits on what may be mapped. */
#ifndef PAGES_H
#define PAGES_H

#include "product.h"

#define PAGE ((size_t)4096)

char *reserve(size_t size); /* Inaccessible address space. */
void protect(char *start, size_t size, int protection);
void make_accessible(char *start, size_t size);

/* Places the operands so that only the pages under their columns are accessible. Each operand's
   first column starts a page, or ends one. */
void allocate_sparse(product *p, bool at_page_end);

/* From now on, this process's requests for all of these protection bits get the seccomp verdict. */
void restrict_protection(unsigned bits, unsigned verdict);

/* Likewise for every use of one system call. */
void restrict_system_call(unsigned number, unsigned verdict);

#endif
