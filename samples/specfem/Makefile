include ../common.mk

all: $(OUT)/specfem

check: all
	$(OUT)/specfem 16 10

# The static variant needs a library that has its kernels; README.md says how to build one.
STATIC_HEADER = $(wildcard $(if $(wildcard $(LIB)/libxsmm.mod),$(LIB),$(INCLUDE))/libxsmm_static.h)
STATIC_NEEDS = 'smm_(5_25_5|5_5_5|25_5_5)\(|ALPHA \(1\)|BETA \(0\)'
HAS_STATIC = $(filter 5,$(shell grep -cE $(STATIC_NEEDS) $(or $(STATIC_HEADER),/dev/null)))

# Compiled apart from the timing loop, the products cannot be optimised away.
$(OUT)/specfem: products.F90 specfem.F90 $(wildcard $(LIB)/libxsmm.*) | $(OUT)
	$(FC) $(FFLAGS) $(if $(HAS_STATIC),-DSTATIC_KERNELS) -J$(OUT) -I$(LIB) $(XSMM_FLAGS) \
	    $(filter %.F90,$^) -lxsmmf $(XSMM_LIBS) -o $@
