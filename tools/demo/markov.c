/* An ordinary BLAS program: it follows Markov chains of a few states through many steps, by
 * multiplying their transition matrices. It knows nothing of the library that speeds it up. */
#include <stdio.h>
#include <string.h>

enum { MAX_STATES = 16, CHAINS = 2000, STEPS = 500 };

void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc);

static void multiply(int n, const double *a, const double *b, double *product)
{
    const double one = 1, zero = 0;
    dgemm_("N", "N", &n, &n, &n, &one, a, &n, b, &n, &zero, product, &n);
}

/* Column j holds the chances of going from state j to each state. */
static void fill_transitions(int states, int chain, double *step)
{
    for (int j = 0; j < states; j++) {
        double *column = &step[j * states];
        column[j] = 1;
        for (int i = 0; i < states; i++) {
            if (i != j) {
                column[i] = 1e-5 * (1 + (7 * i + 13 * j + chain) % 29);
                column[j] -= column[i];
            }
        }
    }
}

/* The chance that a chain which starts in its first state is there after all the steps. */
static double chance_of_return(int states, int chain)
{
    double step[MAX_STATES * MAX_STATES], power[2][MAX_STATES * MAX_STATES];
    fill_transitions(states, chain, step);
    memcpy(power[1], step, sizeof(double) * states * states);
    for (int t = 2; t <= STEPS; t++)
        multiply(states, step, power[(t - 1) % 2], power[t % 2]);
    return power[STEPS % 2][0];
}

int main(void)
{
    static const int sizes[] = {3, 4, 5, 6, 8, 13, MAX_STATES};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        double sum = 0;
        for (int chain = 0; chain < CHAINS; chain++)
            sum += chance_of_return(sizes[i], chain);
        printf("%2d states: %.10f\n", sizes[i], sum / CHAINS);
    }
    return 0;
}
