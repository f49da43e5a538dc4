# shellcheck shell=bash
# The _omp calls use whichever OpenMP runtime the program has, and need none.
export OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive OMP_MAX_ACTIVE_LEVELS=2

! readelf -d "$LIB/libxsmm.so" | grep 'NEEDED.*omp' || fail "the library needs a runtime"
for library in "$LIB/libxsmm.so" "$LIB/libxsmm.a"; do
    program plain "$SELF.c" "-I$INCLUDE" "$library"
    succeeds_silently ./plain 1
    # The linker drops a runtime that nothing seems to need.
    program threaded "$SELF.c" "-I$INCLUDE" -fopenmp -Wl,--as-needed "$library"
    succeeds_silently ./threaded 3
done

# LLVM has no static runtime.
with CC=gcc program static "$SELF.c" "-I$INCLUDE" -static -fopenmp "$LIB/libxsmm.a"
succeeds_silently ./static 3

api_program nested "$SELF.c" -fopenmp -DHAS_REGION
succeeds_silently ./nested 3

api_program llvm "$SELF.c" "$SYSTEM/libomp.so.5"
succeeds_silently ./llvm 3

# Threads that share a product leave the BLAS alone.
api_program with_blas "$SELF.c" -fopenmp "$REFERENCE_BLAS"
succeeds with LIBXSMM_VERBOSE=1 ./with_blas 3
reports 'Calls: .* forwarded=0'
reports_times 2 'LIBXSMM ERROR: libxsmm_sgemm_omp: .*'
cat out
