# make machine-tests   cross-builds for each machine, and runs programs on the result under QEMU
#
# s390x stands for those without a back end, being the least like x86 that Debian has. To try
# another, install its compiler and run, say, make machine-test-riscv64-linux-gnu.

MACHINES = aarch64-linux-gnu s390x-linux-gnu

.PHONY: machine-tests

machine-tests:
	@tools/install-packages tests machines
	@$(MAKE) --no-print-directory $(addprefix machine-test-,$(MACHINES))

machine-test-%: MACHINE_BUILD = $(BUILD)/$(firstword $(subst -, ,$*))
machine-test-%:
	$(MAKE) --no-print-directory CC=$*-gcc BUILD=$(MACHINE_BUILD) LIB=$(MACHINE_BUILD)/lib all
	tests/machines/run $* $(MACHINE_BUILD)
