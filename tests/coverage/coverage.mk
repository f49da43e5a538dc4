# make coverage   runs the tests on an instrumented build, and fails below 90% of src/'s lines

COVERAGE = $(BUILD)/coverage
# The counters' library would add names to ours, and be missing where an archive is linked.
UNCOUNTED_TESTS = exports link_lines one_home api/service api/threads api/fortran routines/batches \
    wrapped wrap

.PHONY: coverage

coverage:
	@tools/install-packages tests coverage
	@[ ! -d $(COVERAGE) ] || find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) --no-print-directory unit-tests host-tests BUILD=$(COVERAGE) LIB=$(COVERAGE)/lib \
	    CC=gcc CFLAGS='-O2 -g --coverage -fprofile-update=atomic' \
	    HOST_FLAGS='--except $(UNCOUNTED_TESTS)'
	gcovr --root . --filter src/ --fail-under-line 90 $(COVERAGE)/src
