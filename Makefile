# make         builds the libraries, and needs only a C compiler
# make demo    runs an ordinary BLAS program without and with the library
# make tests   runs every test
# make lint    runs the formatter's check, the linters and the type checker
# make bench   repeats the figures in docs/performance.md

BUILD ?= build
LIB ?= lib
CFLAGS ?= -O2 -g

WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
# Contraction and fast math would make results depend on the compiler.
XS_CFLAGS = -std=c11 -D_GNU_SOURCE -Isrc -ffp-contract=off -fno-fast-math $(WARNINGS)
# Packing scalars into vectors only lengthens the entry points.
LIBRARY_CFLAGS = -fPIC -fvisibility=hidden -fno-plt -fstack-clash-protection -fno-tree-slp-vectorize
# Other threads may be inside us at dlclose or exit, and lazy binding would take the loader's lock.
LIBRARY_LDFLAGS = -shared -Wl,-soname,libxsmmext.so,-z,nodelete,-z,now,-z,defs
# These would link in code that makes every host flush denormal numbers to zero.
FAST_MATH = -Ofast -ffast-math -funsafe-math-optimizations

objects_in = $(patsubst %,$(BUILD)/%.o,$(basename $(wildcard $(addsuffix /*.[cS],$1))))
CORE_OBJECTS = $(call objects_in,src/jit src/policy src/policy/report)
WRAP_OBJECTS = $(filter-out %/archive.o,$(call objects_in,src/wrap))
NAMES := $(shell echo 'EACH_NAME(JUST_NAME)' | $(CC) -E -P -include src/wrap/names.h -)
COMPILE = $(CC) $(CFLAGS) $(XS_CFLAGS) $(LIBRARY_CFLAGS) $(ISA) -MMD -MP -c $< -o $@

.PHONY: all tests clean
.DELETE_ON_ERROR:

all: $(LIB)/libxsmmext.so $(LIB)/libxsmmext.a

# Unoptimised, these kernels would need more stack than a small thread has.
$(BUILD)/src/jit/generic_%.o: LIBRARY_CFLAGS += -O2
$(BUILD)/src/jit/generic_avx2.o: ISA = -mavx2 -mfma
$(BUILD)/src/jit/generic_avx512.o: ISA = -mavx512f -mavx512vl -mavx512dq -mavx512bw -mfma

$(BUILD)/src/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/src/%.o: src/%.S Makefile
	@mkdir -p $(@D)
	$(COMPILE)

$(NAMES:%=$(BUILD)/src/wrap/wrap_%.o): $(BUILD)/src/wrap/wrap_%.o: src/wrap/archive.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -DNAME=$*

$(LIB)/libxsmmext.so: $(CORE_OBJECTS) $(WRAP_OBJECTS) $(call objects_in,src/wrap/shared)
	@mkdir -p $(@D)
	$(CC) $(filter-out $(FAST_MATH),$(CFLAGS) $(LDFLAGS)) $(LIBRARY_LDFLAGS) $^ -o $@

$(LIB)/libxsmmext.a: $(CORE_OBJECTS) $(WRAP_OBJECTS) $(NAMES:%=$(BUILD)/src/wrap/wrap_%.o)
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) rcs $@ $^

clean:
	rm -rf $(BUILD) $(LIB)

-include $(wildcard tests/*/*.mk tools/*.mk tools/*/*.mk)
-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d)
