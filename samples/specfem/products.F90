! The derivatives of a displacement in spectral elements of 5x5x5 points, as in SPECFEM.
! Along the three axes they are a 5x25x5 product, five 5x5x5 products, and a 25x5x5 product.
module products
    use libxsmm
    implicit none
    private
    public :: derivatives, deville, dispatched, dispatch_kernels
#ifdef STATIC_KERNELS
    public :: static
#endif

    abstract interface
        ! u has three components. du(:, :, :, :, axis) gets their derivatives along that axis.
        subroutine derivatives(d, dt, u, du)
            real, intent(in) :: d(5, 5), dt(5, 5), u(5, 5, 5, 3)
            real, intent(out) :: du(5, 5, 5, 3, 3)
        end subroutine
    end interface

    type(libxsmm_smmfunction) :: first_axis, second_axis, third_axis

contains

    ! Deville's loops unroll the sum by hand. As in SPECFEM, each takes all three components.
    subroutine deville(d, dt, u, du)
        real, intent(in) :: d(5, 5), dt(5, 5), u(5, 5, 5, 3)
        real, intent(out) :: du(5, 5, 5, 3, 3)
        call deville_5x25x5(d, u, du(1, 1, 1, 1, 1))
        call deville_5x5x5(u, dt, du(1, 1, 1, 1, 2))
        call deville_25x5x5(u, dt, du(1, 1, 1, 1, 3))
    end subroutine

    subroutine deville_5x25x5(a, b, c)
        real, intent(in) :: a(5, 5), b(5, 25, 3)
        real, intent(out) :: c(5, 25, 3)
        integer :: i, j
        do j = 1, 25; do i = 1, 5
            c(i, j, :) = a(i, 1) * b(1, j, :) + a(i, 2) * b(2, j, :) + a(i, 3) * b(3, j, :) &
                         + a(i, 4) * b(4, j, :) + a(i, 5) * b(5, j, :)
        end do; end do
    end subroutine

    subroutine deville_5x5x5(a, b, c)
        real, intent(in) :: a(5, 5, 5, 3), b(5, 5)
        real, intent(out) :: c(5, 5, 5, 3)
        integer :: i, j, k
        do k = 1, 5; do j = 1, 5; do i = 1, 5
            c(i, j, k, :) = a(i, 1, k, :) * b(1, j) + a(i, 2, k, :) * b(2, j) &
                            + a(i, 3, k, :) * b(3, j) + a(i, 4, k, :) * b(4, j) &
                            + a(i, 5, k, :) * b(5, j)
        end do; end do; end do
    end subroutine

    subroutine deville_25x5x5(a, b, c)
        real, intent(in) :: a(25, 5, 3), b(5, 5)
        real, intent(out) :: c(25, 5, 3)
        integer :: i, j
        do j = 1, 5; do i = 1, 25
            c(i, j, :) = a(i, 1, :) * b(1, j) + a(i, 2, :) * b(2, j) + a(i, 3, :) * b(3, j) &
                         + a(i, 4, :) * b(4, j) + a(i, 5, :) * b(5, j)
        end do; end do
    end subroutine

    subroutine dispatch_kernels()
        call libxsmm_dispatch(first_axis, 5, 25, 5, beta=0.0)
        call libxsmm_dispatch(second_axis, 5, 5, 5, beta=0.0)
        call libxsmm_dispatch(third_axis, 25, 5, 5, beta=0.0)
    end subroutine

    subroutine dispatched(d, dt, u, du)
        real, intent(in) :: d(5, 5), dt(5, 5), u(5, 5, 5, 3)
        real, intent(out) :: du(5, 5, 5, 3, 3)
        integer :: c, k
        do c = 1, 3
            call libxsmm_smmcall_abc(first_axis, d, u(1, 1, 1, c), du(1, 1, 1, c, 1))
            do k = 1, 5
                call libxsmm_smmcall_abc(second_axis, u(1, 1, k, c), dt, du(1, 1, k, c, 2))
            end do
            call libxsmm_smmcall_abc(third_axis, u(1, 1, 1, c), dt, du(1, 1, 1, c, 3))
        end do
    end subroutine

#ifdef STATIC_KERNELS
    ! The kernels that `make MNK=...` has put into the library need no dispatch.
    subroutine static(d, dt, u, du)
        real, intent(in) :: d(5, 5), dt(5, 5), u(5, 5, 5, 3)
        real, intent(out) :: du(5, 5, 5, 3, 3)
        integer :: c, k
        do c = 1, 3
            call libxsmm_smm_5_25_5(d, u(1, 1, 1, c), du(1, 1, 1, c, 1))
            do k = 1, 5
                call libxsmm_smm_5_5_5(u(1, 1, k, c), dt, du(1, 1, k, c, 2))
            end do
            call libxsmm_smm_25_5_5(u(1, 1, 1, c), dt, du(1, 1, 1, c, 3))
        end do
    end subroutine
#endif
end module
