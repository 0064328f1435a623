/* `jarclash links`: every winner and link failure, unranked. */
#ifndef JARCLASH_COMMANDS_LINKS_H
#define JARCLASH_COMMANDS_LINKS_H

#include "base/error.h"
#include "base/vec.h"
#include "model/options.h"

typedef struct {
    const char *kind, *class_name, *detail;
    const char *loader; /* "" for the system's */
} LinkRow;

typedef struct {
    const char *deployment;
    VEC(LinkRow) rows; /* sorted, each once */
} LinkTable;

typedef struct {
    Arena arena; /* the caller frees it */
    VEC(LinkTable) tables;
    Strings notices; /* what was left unchecked */
} Links;

/* docs/linking.md says which rows are repeats. */
bool links_run(const ScanOptions *options, bool with_repeats, Links *links, Error *error);

#endif
