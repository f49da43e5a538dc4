! Adds a batch of small products to one matrix: C += A_i * B_i.
program hello
    use libxsmm
    implicit none
    integer, parameter :: m = 13, n = 5, k = 7, batch = 1000
    real(c_double) :: a(m, k), b(k, n), c(m, n) = 0, expected(m, n) = 0
    type(libxsmm_dmmfunction) :: kernel
    integer :: i, at

    call libxsmm_dispatch(kernel, m, n, k, alpha=1d0, beta=1d0)
    if (.not. libxsmm_available(kernel)) error stop 'no kernel'

    do i = 1, batch
        a = reshape([(mod(i + at, 7), at=1, size(a))], shape(a))
        b = reshape([(mod(i + at, 11), at=1, size(b))], shape(b))
        call libxsmm_dmmcall(kernel, a, b, c)
        expected = expected + matmul(a, b)
    end do

    ! Sums of small integers are exact.
    if (.not. all(abs(c - expected) <= 0)) error stop 'wrong result'
    print '(*(a))', 'Hello from Fortran on ', libxsmm_get_target_arch(), ': right'
end program
