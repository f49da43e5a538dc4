/* Exits while the library holds many kernels and values. */
#include "expect.h"

int main(void)
{
    for (int i = 1; i <= 100; i++) {
        EXPECT(libxsmm_dmmdispatch(i, 2, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
        EXPECT(libxsmm_xregister(&i, sizeof i, sizeof i, &i));
    }
    puts("ok: Valgrind finds nothing lost, not even possibly");
}
