/* Failures that take two loaders: each has its own class of one name, and a value passes between them. */
#ifndef JARCLASH_LINK_LOADERS_H
#define JARCLASH_LINK_LOADERS_H

#include "link/hierarchy.h"

/* The name of a class in the selector's descriptor on which the placement's loader and that of `other` disagree,
 * which breaks a loading constraint (JVMS 5.3.4); or NONE. */
uint32_t loaders_disagree(const World *world, const Placement *placement, uint32_t selector, uint32_t other);
/* Adds the class's overrides that break a constraint, and its casts of another loader's value to its own class. */
void loaders_check_class(Hierarchy *hierarchy, uint32_t caller, Failures *failures);

#endif
