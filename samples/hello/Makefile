include ../common.mk

# The top make leaves libxsmmf out where there is no Fortran compiler.
LANGUAGES = c cpp $(if $(wildcard $(LIB)/libxsmmf.*),f90)
PROGRAMS = $(addprefix $(OUT)/hello-,$(LANGUAGES))

all: $(PROGRAMS)

check: all
	@for program in $(PROGRAMS); do $$program || exit; done

$(OUT)/hello-c: hello.c | $(OUT)
	$(CC) $(CFLAGS) $(XSMM_FLAGS) $< $(XSMM_LIBS) -o $@

$(OUT)/hello-cpp: hello.cpp | $(OUT)
	$(CXX) $(CXXFLAGS) $(XSMM_FLAGS) $< $(XSMM_LIBS) -o $@

$(OUT)/hello-f90: hello.f90 | $(OUT)
	$(FC) $(FFLAGS) -I$(LIB) $(XSMM_FLAGS) $< -lxsmmf $(XSMM_LIBS) -o $@
