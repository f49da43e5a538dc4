#ifndef PRINT_ERRORS_H
#define PRINT_ERRORS_H

extern long errors_heard;

#endif
