/* The calls that gfortran makes for a program that was compiled with LIBXSMM 2.0's module. */
#include "expect.h"

#define IN_MODULE(name) __asm__("__libxsmm_MOD_libxsmm_" #name)

void *xregister(const void *key, const int *key_size, const int *size, void *const *init)
    IN_MODULE(xregister);
void *xdispatch(const void *key, const int *key_size) IN_MODULE(xdispatch);
void libxsmm_xrelease_(const void *key, const int *key_size);
long long ncycles(const long long *tick0, const long long *tick1) IN_MODULE(timer_ncycles);
void dgemm2(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *a, const double *b, double *c, const double *alpha, const double *beta,
            size_t transa_length, size_t transb_length) IN_MODULE(dgemm2);
void dgemm3(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc, size_t transa_length,
            size_t transb_length) IN_MODULE(dgemm3);

int main(void)
{
    const int key = 7, size = sizeof key, one = 1, two = 2;
    const int *value = xregister(&key, &size, &size, &(void *){&(int){42}});
    EXPECT(*value == 42 && libxsmm_xdispatch(&key, size) == value);
    EXPECT(xdispatch(&key, &size) == value);
    libxsmm_xrelease_(&key, &size);
    EXPECT(!xdispatch(&key, &size));
    EXPECT(ncycles(&(long long){3}, &(long long){8}) == 5);

    const double a[] = {2, 3, 5}, b[] = {10, 100};
    double c = 0;
    dgemm2(NULL, NULL, &one, &one, &two, a, b, &c, NULL, NULL, 0, 0);
    EXPECT(c == 320);
    dgemm3(NULL, NULL, &one, &one, &two, NULL, a, &two, b, &two, NULL, &c, &one, 0, 0);
    EXPECT(c == 320 + 520);
    puts("ok: the module's procedures take the arguments of LIBXSMM 2.0's");
}
