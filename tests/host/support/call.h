/* Passes a product to the BLAS. */
#ifndef CALL_H
#define CALL_H

#include "blas.h"
#include "product.h"

fortran_gemm *fortran_entry(char type);
void call_fortran(const product *p, fortran_gemm *entry);

/* Through p->interface. CBLAS gets bad constants for a bad letter, and for INTERFACES. */
void call(const product *p);

#endif
