/* Defines each winning class on top of its supertypes, as ClassLoader.defineClass would (JVMS 5.3.5). */
#ifndef JARCLASH_LINK_LOADING_H
#define JARCLASH_LINK_LOADING_H

#include "link/world.h"

/* Sets every node's supertype, fault and `changed`. */
void loading_run(World *world);

#endif
