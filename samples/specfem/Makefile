include ../common.mk

all: $(OUT)/specfem

check: all
	$(OUT)/specfem 16 10

# Compiled apart from the timing loop, the products cannot be optimised away.
$(OUT)/specfem: products.f90 specfem.f90 | $(OUT)
	$(FC) $(FFLAGS) -J$(OUT) -I$(LIB) $(XSMM_FLAGS) $^ -lxsmmf $(XSMM_LIBS) -o $@
