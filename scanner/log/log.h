/* The distinct class-loading errors of a log or stack trace. */
#ifndef JARCLASH_LOG_LOG_H
#define JARCLASH_LOG_LOG_H

#include "base/error.h"
#include "log/wording.h"

#include <stdio.h>

/* Far above any real log, where one error repeats and few differ. */
enum { LOG_ERRORS_MAX = 5000 };

typedef struct {
    Wording wording;
    const char *caller;   /* the class of the trace's first frame outside the JDK, or NULL */
    Strings initializing; /* the classes whose static initializer the trace passes through */
    uint32_t line;        /* where it first stands */
    uint32_t occurrences;
} LogError;

typedef struct {
    VEC(LogError) errors; /* in the log's order */
    bool overflowed;      /* there were more than LOG_ERRORS_MAX */
} Log;

/* An error that only wraps the next one in its trace is left out, and so is a cause that only repeats the error above
 * it. `name` stands for the stream in errors. */
bool log_read(Arena *arena, FILE *stream, const char *name, Log *log, Error *error);

#endif
