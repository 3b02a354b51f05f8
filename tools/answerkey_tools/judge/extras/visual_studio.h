// Defines the Visual Studio names that contest programs in C and C++ use.
#pragma once
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __int32 int
#define __int64 long long
#define _tmain main
#define _TCHAR char
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s(...) fscanf_s(stdin, __VA_ARGS__)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))

// These act on the console, and a judge has none.
#define SetConsoleCP(page) 1
#define SetConsoleOutputCP(page) 1
#define _getch() '\r'
#define getch() '\r'

// Works like fscanf, but a size follows the address of each %c, %s and %[.
static inline int fscanf_s(FILE *file, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    va_list rest;
    va_start(rest, format);
    for (const char *at = format; count < 16 && (at = strchr(at, '%')) && at[1]; at++) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hjlLtz");
        if (!*at) break;
        if (is_stored) to[count++] = va_arg(rest, void *);
        if (is_stored && strchr("cs[", *at)) (void)va_arg(rest, unsigned);
    }
    va_end(rest);
    return fscanf(file, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8],
                  to[9], to[10], to[11], to[12], to[13], to[14], to[15]);
}
