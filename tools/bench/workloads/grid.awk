# Convection-diffusion on an n x n grid, as MUMPS's example program reads it: the order, the
# number of entries, the entries and the right-hand side.
BEGIN {
    print n * n
    print 5 * n * n - 4 * n
    for (i = 0; i < n; i++) {
        for (j = 0; j < n; j++) {
            point = i * n + j + 1
            print point, point, 4
            if (i > 0) print point, point - n, -1.1
            if (i < n - 1) print point, point + n, -0.9
            if (j > 0) print point, point - 1, -1.1
            if (j < n - 1) print point, point + 1, -0.9
        }
    }
    for (point = 1; point <= n * n; point++)
        print 1
}
