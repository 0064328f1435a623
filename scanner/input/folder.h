/* The files that matter in a folder of classes: the classes, and all under META-INF/. */
#ifndef JARCLASH_INPUT_FOLDER_H
#define JARCLASH_INPUT_FOLDER_H

#include "input/archive.h"
#include "input/stamp.h"

typedef struct {
    Entries entries; /* in the arena; named from the root, in a fixed order, and without CRCs */
    Stamp stamp;
    uint64_t size_bytes;
} Folder;

/* Follows links, but not in circles. Fails where the root cannot be listed or a limit is passed. */
bool folder_walk(Arena *arena, const char *root, Folder *folder, Error *error);

#endif
