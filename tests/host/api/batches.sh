# shellcheck shell=bash
api_program batches "$SELF.c" -fopenmp
export OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
succeeds with LIBXSMM_VERBOSE=1 LIBXSMM_JIT_AFTER=0 ./batches
reports_times 10 'LIBXSMM ERROR: libxsmm_(mmbatch|[ds]?gemm_batch(_omp)?): .*'
reports_generated_kernels
succeeds_silently ./batches
cat out
