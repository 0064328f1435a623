#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, const char *format, ...) {
    Error worded = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(worded.message, sizeof worded.message, format, arguments);
    va_end(arguments);
    *error = worded;
}
