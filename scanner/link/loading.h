/* Defines each winning class on top of its supertypes, as ClassLoader.defineClass would (JVMS 5.3.5). */
#ifndef JARCLASH_LINK_LOADING_H
#define JARCLASH_LINK_LOADING_H

#include "link/world.h"

/* Finds the nodes that have changed, and sets their supertypes and faults. */
void loading_run(World *world);

#endif
