include ../common.mk

all: $(OUT)/spectral

# Eleven elements fill the largest block and leave some over.
check: all
	@for lx in 2 3 8 11 17; do $(OUT)/spectral $$lx 11 3 || exit; done

$(OUT)/spectral: spectral.c kernels.c loops.c operator.h | $(OUT)
	$(CC) $(CFLAGS) $(XSMM_FLAGS) $(filter %.c,$^) $(XSMM_LIBS) -o $@
