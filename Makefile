# make         builds the libraries, and needs only a C compiler
# make demo    runs an ordinary BLAS program without and with the library
# make tests   runs every test
# make lint    runs the formatter's check, the linters and the type checker
# make bench   repeats the figures in docs/performance.md

BUILD ?= build
LIB ?= lib
CFLAGS ?= -O2 -g

WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
# Contraction would make results depend on the compiler.
XS_CFLAGS = -std=c11 -D_GNU_SOURCE -Isrc -ffp-contract=off $(WARNINGS)
LIBRARY_CFLAGS = -fPIC -fvisibility=hidden -fno-plt -fstack-clash-protection
# Other threads may be inside us at dlclose or exit, and lazy binding would take the loader's lock.
LIBRARY_LDFLAGS = -shared -Wl,-soname,libxsmmext.so,-z,nodelete,-z,now,-z,defs

objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$1)))
CORE_OBJECTS = $(call objects_in,src/jit src/policy)

.PHONY: all tests clean
.DELETE_ON_ERROR:

all: $(LIB)/libxsmmext.so

$(BUILD)/src/jit/generic_avx2.o: ISA = -mavx2 -mfma
$(BUILD)/src/jit/generic_avx512.o: ISA = -mavx512f -mavx512vl -mavx512dq -mavx512bw -mfma

$(BUILD)/src/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(XS_CFLAGS) $(LIBRARY_CFLAGS) $(ISA) -MMD -MP -c $< -o $@

$(LIB)/libxsmmext.so: $(CORE_OBJECTS) $(call objects_in,src/wrap)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $(LIBRARY_LDFLAGS) $^ -o $@

clean:
	rm -rf $(BUILD) $(LIB)

-include $(wildcard tests/*/*.mk tools/*.mk tools/*/*.mk)
-include $(wildcard $(BUILD)/src/*/*.d)
