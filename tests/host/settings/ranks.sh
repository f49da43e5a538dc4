# shellcheck shell=bash
# The rank comes from Open MPI's, PMIx's, MPICH's or Slurm's variable.
for variable in OMPI_COMM_WORLD_RANK PMIX_RANK PMI_RANK SLURM_PROCID; do
    with $variable=0 workload VERBOSE=1 -- shapes:1
    reports 'Rank: 0'
    with $variable=13 workload VERBOSE=1 -- shapes:1
    reports_nothing
    with $variable=13 workload VERBOSE=2 -- shapes:1
    reports 'Rank: 13'
done

# All that mpirun starts from a batch script inherit the script's SLURM_PROCID of 0.
with SLURM_PROCID=0 OMPI_COMM_WORLD_RANK=3 workload VERBOSE=2 -- shapes:1
reports 'Rank: 3'
ok "four variables"
