# make host-tests   runs the black-box tests; HOST_FLAGS=api picks some, as tests/host/run tells

.PHONY: host-tests

host-tests: all
	LIB='$(LIB)' BUILD='$(BUILD)' CC='$(CC)' WERROR='$(filter -Werror,$(CFLAGS))' \
	    tests/host/run $(HOST_FLAGS)
