/* Methods that a concrete class inherits but cannot run: abstract ones left open, and conflicting defaults. */
#ifndef JARCLASH_LINK_OBLIGATIONS_H
#define JARCLASH_LINK_OBLIGATIONS_H

#include "link/hierarchy.h"

typedef struct {
    uint32_t first, count; /* in `open` */
} OpenMethods;

/* One thread's memory of what each supertype leaves to its subtypes, so that each is worked out once. Starts as {0}. */
typedef struct {
    Map list_of_node;
    VEC(OpenMethods) lists;
    Founds open;
} Obligations;

void obligations_check_class(Obligations *obligations, Hierarchy *hierarchy, uint32_t node, Failures *failures);
void obligations_free(Obligations *obligations);

#endif
