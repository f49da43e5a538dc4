.PHONY: host-tests

host-tests: all
	LIB='$(LIB)' BUILD='$(BUILD)' CC='$(CC)' WERROR='$(filter -Werror,$(CFLAGS))' tests/host/run
