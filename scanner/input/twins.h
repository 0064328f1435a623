/* The classes of the jars that are finished, so that one which many jars hold is inflated and parsed once. */
#ifndef JARCLASH_INPUT_TWINS_H
#define JARCLASH_INPUT_TWINS_H

#include "input/classes.h"

#include <pthread.h>

typedef struct {
    const JarCode *code;
    uint32_t class_index;
    uint64_t packed_hash;
} ParsedClass;

/* What is known of one class of the jar in hand. */
typedef struct {
    uint64_t key;         /* all that the directory says of it */
    ParsedClass twin;     /* of that key; it is the same class only if the packed bytes agree too */
    uint64_t packed_hash; /* 0 unless other jars may copy it */
} Sighting;

/* Any number of threads may share it. */
typedef struct {
    pthread_mutex_t lock;
    Map positions; /* by a Sighting's key */
    VEC(ParsedClass) classes;
} Twins;

void twins_init(Twins *twins);
void twins_free(Twins *twins);
/* One for each class. The caller frees them. */
Sighting *twins_find(Twins *twins, const StoredClasses *classes);
/* Offers a jar's classes to the jars that come after. The code must outlive their parsing. */
void twins_offer(Twins *twins, const JarCode *code, const Sighting *sightings);

#endif
