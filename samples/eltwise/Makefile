include ../common.mk

all: $(OUT)/eltwise

$(OUT)/eltwise: eltwise.c | $(OUT)
	$(CC) $(CFLAGS) $(XSMM_FLAGS) $< $(XSMM_LIBS) -lm -o $@

check: all
	$(OUT)/eltwise
	$(OUT)/eltwise 37 5
