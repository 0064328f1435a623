/* What a jar says of itself, from its directory, its manifest, its service files and its pom.properties. */
#ifndef JARCLASH_INPUT_FACTS_H
#define JARCLASH_INPUT_FACTS_H

#include "input/classes.h"
#include "input/container.h"

/* Facts and listing go into the arena, and the classes onto the heap. False, with the cause, where every Java release
 * drops the jar or it is past a limit. */
bool facts_read(Arena *arena, Container *container, JarFacts *facts, JarListing *listing, StoredClasses *classes,
                Error *error);

#endif
