! Dispatches and calls a kernel, as Neko does.
program api
    use libxsmm
    implicit none
    real(c_double) :: a(4) = [1, 2, 3, 4], b(2) = [5, 6], c(2) = [100, 200]
    type(libxsmm_dmmfunction) :: kernel

    call libxsmm_dispatch(kernel, 2, 1, 2, alpha=1d0, beta=1d0, prefetch=LIBXSMM_PREFETCH)
    if (.not. libxsmm_available(kernel)) error stop "no kernel"
    call libxsmm_dmmcall_abc(kernel, a, b, c)
    if (any(c /= [123, 234])) error stop "wrong product"
    print "(a)", "ok: Fortran"
end program
