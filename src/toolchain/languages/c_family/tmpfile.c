/* The C library's tmpfile insists on /tmp, which the sandbox closes. This one uses the scratch folder. */
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    return file < 0 || unlink(name) ? NULL : fdopen(file, "w+");
}
