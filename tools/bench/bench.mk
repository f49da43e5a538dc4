# make bench            all the parts below, in this order
# make bench-race       every suite, on the widest instruction set and, if that is wider, on AVX2
# make bench-programs   whole programs, without and with the library
# make bench-overheads  what the library costs where it cannot help, and what tuning gains
# make bench-api        the API against LIBXSMM 2.0, the generator, and the samples
# make bench-report     prints tables and draws $(BUILD)/bench/speed.svg, from the saved results
#
# ARGS goes to a part's script, which has --help:  make bench-race ARGS='plain general --avx2'

BENCH = $(BUILD)/bench
BENCH_PARTS = bench-race bench-programs bench-overheads bench-api
BENCH_PROGRAMS = $(addprefix $(BENCH)/,worker worker.so plugin_host probe stream dispatch)
# The timing loops are optimised however the library is built.
BENCH_CC = $(CC) $(CFLAGS) -O2 $(XS_CFLAGS) $(LDFLAGS)

.PHONY: bench $(BENCH_PARTS) bench-report bench-peers bench-packages tool-programs

tool-programs: $(BENCH_PROGRAMS)

# One part at a time, even under make -j: they would disturb each other's clocks.
bench:
	@for part in $(BENCH_PARTS); do $(MAKE) --no-print-directory $$part || exit; done
	@$(MAKE) --no-print-directory bench-report ARGS=

$(BENCH_PARTS): bench-%: bench-packages
	@$(MAKE) --no-print-directory --silent all tool-programs
	@tools/bench/$*.py --library $(LIB)/libxsmmext.so --build $(BENCH) $(ARGS)

bench-race bench-api: bench-peers

bench-report:
	@tools/bench/report.py --build $(BENCH) $(ARGS)

bench-packages:
	@tools/install-packages bench

bench-peers:
	@tools/bench/get-peers

$(BENCH)/worker.so: PLUGIN_FLAGS = -shared -fPIC -Wl,-Bsymbolic,--no-as-needed -lopenblas

$(BENCH)/worker $(BENCH)/worker.so: $(wildcard tools/bench/worker/*) tools/bench/clock.h
	@mkdir -p $(@D)
	$(BENCH_CC) $(filter %.c,$^) $(PLUGIN_FLAGS) -lm -ldl -o $@

$(BENCH)/plugin_host: tools/bench/plugin_host.c
	@mkdir -p $(@D)
	$(BENCH_CC) $< -ldl -o $@

$(BENCH)/probe: tools/bench/probe.c tools/bench/clock.h
	@mkdir -p $(@D)
	$(BENCH_CC) $< -pthread -lopenblas -o $@

$(BENCH)/stream: tools/bench/stream.c tools/bench/clock.h
	@mkdir -p $(@D)
	$(BENCH_CC) -O3 $< -lm -ldl -o $@

$(BENCH)/dispatch: tools/bench/dispatch.c tools/bench/clock.h $(LIB)/libxsmm.so
	@mkdir -p $(@D)
	$(BENCH_CC) $< -L$(LIB) -Wl,-rpath,$(abspath $(LIB)) -lxsmm -o $@
