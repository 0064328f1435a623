/* `jarclash cache`: housekeeping of the index. */
#ifndef JARCLASH_COMMANDS_CACHE_H
#define JARCLASH_COMMANDS_CACHE_H

#include "base/error.h"
#include "model/options.h"

typedef enum { CACHE_INFO, CACHE_PRUNE, CACHE_CLEAR } CacheAction;

/* The index as the action left it. One that does not exist is not created, and counts zero of everything. */
typedef struct {
    Arena arena; /* the caller frees it */
    const char *path;
    bool exists;
    uint64_t file_bytes, jars, classes;
    uint64_t parsed_jars; /* those whose parsed code is kept too */
    uint64_t results;     /* remembered answers to whole scans */
    uint64_t removed_jars, freed_bytes;
} CacheState;

/* Uses only the options' `db`. `state` starts as {0}. */
bool cache_run(const ScanOptions *options, CacheAction action, CacheState *state, Error *error);

#endif
