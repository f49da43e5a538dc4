# The generator's dense kernels, and the program that compares them with the JIT's.

OFFLINE = $(BUILD)/bench/offline
OFFLINE_SHAPES = 4_4_4 5_25_5 8_8_8 13_13_13 16_16_16 23_23_23 32_32_32 56_9_56 64_64_64

tool-programs: $(OFFLINE) $(OFFLINE).so

$(OFFLINE): tools/bench/offline.c tools/bench/clock.h $(LIB)/libxsmm.so
	@mkdir -p $(@D)
	$(BENCH_CC) $< -L$(LIB) -Wl,-rpath,$(abspath $(LIB)) -lxsmm -ldl -o $@

$(OFFLINE).so: $(BIN)/libxsmm_gemm_generator tools/bench/offline.mk
	@mkdir -p $(@D)
	@rm -f $@.c
	@for name in $(foreach set,hsw_SP hsw_DP skx_SP skx_DP,$(OFFLINE_SHAPES:%=$(set)_%)); do \
	    set -- $$(echo $$name | tr _ ' '); \
	    $< dense $@.c $$name $$3 $$4 $$5 $$3 $$5 $$3 1 1 0 0 $$1 nopf $$2 || exit; \
	done
	@echo 'const char shapes[] = "$(OFFLINE_SHAPES)";' >>$@.c
	$(BENCH_CC) -shared -fPIC $@.c -o $@
