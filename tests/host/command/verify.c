/* A BLAS whose dgemm leaves C as it was. */
void dgemm_(void)
{
}
