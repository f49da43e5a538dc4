# shellcheck shell=bash
api_program copies "$SELF.c" -O2 -fopenmp
succeeds with OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive LIBXSMM_VERBOSE=1 ./copies
reports_times 12 'LIBXSMM ERROR: libxsmm_(matcopy|otrans|itrans)(_omp)?: .*'
cat out
