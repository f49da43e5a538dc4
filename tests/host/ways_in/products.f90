! One small and one large product of each type, checked against integer arithmetic.
program products
  implicit none

  call check(5)
  call check(70)
  print '(a)', 'ok: done'

contains

  subroutine check(n)
    integer, intent(in) :: n
    integer :: a(n, n), expected(n, n), i
    real(4) :: s(n, n)
    real(8) :: d(n, n)
    complex(4) :: c(n, n)
    complex(8) :: z(n, n)

    a = reshape([(mod(i * i, 11) - 5, i = 1, n * n)], shape(a))
    expected = matmul(a, a)
    call sgemm('N', 'N', n, n, n, 1.0, real(a, 4), n, real(a, 4), n, 0.0, s, n)
    call dgemm('No transpose', 'Transpose', n, n, n, 2d0, real(a, 8), n, &
               real(transpose(a), 8), n, 0d0, d, n)
    call cgemm('t', 'n', n, n, n, (1.0, 0.0), cmplx(0, transpose(a), 4), n, &
               cmplx(0, a, 4), n, (0.0, 0.0), c, n)
    call zgemm('C', 'N', n, n, n, (1d0, 0d0), cmplx(0, transpose(a), 8), n, &
               cmplx(0, a, 8), n, (0d0, 0d0), z, n)
    if (any(s /= expected)) error stop 'wrong sgemm'
    if (any(d /= 2 * expected)) error stop 'wrong dgemm'
    if (any(c /= -expected)) error stop 'wrong cgemm'
    if (any(z /= expected)) error stop 'wrong zgemm'
  end subroutine
end program
