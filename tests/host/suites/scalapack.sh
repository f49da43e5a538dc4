# shellcheck shell=bash
# ScaLAPACK's LU tester passes on two ranks. Each rank's report is whole and names its rank, and
# below level 2 only rank 0 prints.
cat >LU.dat <<END
'LU factorization'
'two ranks'
'LU.out'    output file
6           output device
3           problem sizes
4 17 57     M
4 17 57     N
2           block sizes
3 8         NB
1           counts of right-hand sides
9           NRHS
1           their block sizes
3           NBRHS
2           process grids
1 2         P
2 1         Q
3.0         threshold
T           test condition estimates and refinement
END

# The ranks talk through shared memory, and to mpirun on the loopback interface.
run_at_level() {
    runs mpirun.openmpi -np 2 --host localhost:2 --allow-run-as-root --oversubscribe \
        --bind-to none --mca plm isolated --mca oob_tcp_if_include lo --mca pml ob1 \
        --mca btl self,vader --mca btl_vader_single_copy_mechanism none \
        -x LD_PRELOAD="$SHARED" -x LIBXSMM_VERBOSE="$1" "$SYSTEM/scalapack/openmpi-tests/xdlu"
    grep -qE '^ +12 tests completed and passed' out || complain "not every test passed"
}

run_at_level 1
reports_times 1 'Calls: .*'
reports 'Rank: 0'

LIBXSMM_JIT_AFTER=0 run_at_level 2
reports 'Rank: 0'
reports 'Rank: 1'
reports_times 2 'Calls: jit=[1-9].*'
mapfile -t labels < <(grep -oE '^(LIBXSMM_VERSION|Rank|Calls|Registry and code):' err)
[[ ${#labels[@]} == 8 && ${labels[*]:0:4} == "${labels[*]:4}" ]] || complain "the reports are mixed"
ok "LU on two ranks"
