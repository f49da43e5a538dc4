tool-programs: $(BUILD)/bench/eltwise

$(BUILD)/bench/eltwise: tools/bench/eltwise.c tools/bench/clock.h
	@mkdir -p $(@D)
	$(BENCH_CC) $< -lm -ldl -o $@
