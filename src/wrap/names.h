/* Every name that we define. The Makefile reads this list too, so it holds only macros. */
#ifndef XS_NAMES_H
#define XS_NAMES_H

/* X(name, form, type, width of the integers) */
#define EACH_NAME(X)                              \
    EACH_TYPE(X, FORTRAN, , _, WIDTH_UNKNOWN)     \
    EACH_TYPE(X, CBLAS, cblas_, , WIDTH_UNKNOWN)  \
    EACH_TYPE(X, FORTRAN, , _64_, WIDTH_64)       \
    EACH_TYPE(X, CBLAS, cblas_, 64_, WIDTH_64)    \
    EACH_TYPE(X, FORTRAN, scipy_, _, WIDTH_32)    \
    EACH_TYPE(X, CBLAS, scipy_cblas_, , WIDTH_32) \
    EACH_TYPE(X, FORTRAN, scipy_, _64_, WIDTH_64) \
    EACH_TYPE(X, CBLAS, scipy_cblas_, 64_, WIDTH_64)

#define EACH_TYPE(X, form, prefix, suffix, width)   \
    X(prefix##dgemm##suffix, form, TYPE_F64, width) \
    X(prefix##sgemm##suffix, form, TYPE_F32, width) \
    X(prefix##zgemm##suffix, form, TYPE_C64, width) \
    X(prefix##cgemm##suffix, form, TYPE_C32, width)

#define JUST_NAME(name, ...) name

#endif
