include ../common.mk

all: $(OUT)/transpose

$(OUT)/transpose: transpose.c | $(OUT)
	$(CC) $(CFLAGS) -fopenmp $(XSMM_FLAGS) $< $(XSMM_LIBS) -lm -o $@

check: all
	$(OUT)/transpose 1001
	$(OUT)/transpose 37 500
