/* Why something could not be done, worded for the user: it names the file and the cause. */
#ifndef JARCLASH_BASE_ERROR_H
#define JARCLASH_BASE_ERROR_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    char message[2048];
} Error;

/* Arguments may point into the error itself, to add context to it. */
PRINTF_LIKE(2, 3) void error_set(Error *error, const char *format, ...);

/* For `return FAIL(error, ...)` in a function that returns bool. */
#define FAIL(error, ...) (error_set((error), __VA_ARGS__), false)

#endif
