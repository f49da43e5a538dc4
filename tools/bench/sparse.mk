tool-programs: $(BENCH)/sparse

$(BENCH)/sparse: tools/bench/sparse.c tools/bench/clock.h
	@mkdir -p $(@D)
	$(BENCH_CC) $< -lm -ldl -o $@
