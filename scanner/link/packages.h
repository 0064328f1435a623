/* Packages that a loader may not take from two jars: sealed ones, and ones whose jars are not signed alike. */
#ifndef JARCLASH_LINK_PACKAGES_H
#define JARCLASH_LINK_PACKAGES_H

#include "link/world.h"

/* Maps each class that such a package refuses to the class that opened the package. At run time that is whichever
 * loads first; here it is the first by name. */
Map packages_find_clashes(const World *world);
LoadFault packages_clash(const World *world, uint32_t node, uint32_t opener);

#endif
