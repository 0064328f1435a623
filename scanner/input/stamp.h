/* Stamps: numbers that change whenever a file's contents may have. They rest on its device, inode, size, mtime and
 * ctime. No program can set a ctime, so a jar replaced by another of the same size and mtime is noticed. */
#ifndef JARCLASH_INPUT_STAMP_H
#define JARCLASH_INPUT_STAMP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    uint64_t value;
    int64_t changed_ns; /* the newest ctime that went into it */
} Stamp;

/* Folds a file in. A stamp starts as {0}. */
void stamp_add(Stamp *stamp, const struct stat *status);
/* File times move in ticks, so a second change within one tick leaves no trace. Call this before reading: it waits out
 * a tick of a few milliseconds, and gives false where a longer one is still running and the stamp proves nothing. */
bool stamp_settle(Stamp stamp);

#endif
