/* Turns the names and descriptors of all that one class declares or refers to into selectors. Each step is a loop
 * of its own with next to no branches, so that hashing and the cache misses of many lookups overlap. */
#ifndef JARCLASH_CLASSFILE_SELECTORS_H
#define JARCLASH_CLASSFILE_SELECTORS_H

#include "classfile/pool.h"

typedef struct {
    uint64_t key;              /* code_selector_key; set by selectors_resolve, */
    uint32_t selector;         /* as is this, unless the pool has a fault */
    uint16_t name, descriptor; /* constants */
} Naming;

/* Starts as {0}. */
typedef struct {
    VEC(Naming) namings;
    Ids unhashed, fresh;
} Selectors;

static inline void selectors_ask(Selectors *selectors, uint16_t name, uint16_t descriptor) {
    VEC_RESERVE(NULL, &selectors->namings, 1);
    Naming *naming = &selectors->namings.items[selectors->namings.count++];
    naming->name = name;
    naming->descriptor = descriptor;
}

void selectors_resolve(Selectors *selectors, Pool *pool);
void selectors_free(Selectors *selectors);

#endif
