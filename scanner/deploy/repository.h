/* Repositories: folders whose jars follow a build tool's layout, whatever the folder is called. */
#ifndef JARCLASH_DEPLOY_REPOSITORY_H
#define JARCLASH_DEPLOY_REPOSITORY_H

#include "deploy/resolver.h"
#include "deploy/walk.h"

/* Walks the folder. If that shows a repository, adds it to the inputs and returns true. Otherwise the walk, with its
 * jars sorted, is the caller's to use. */
bool repository_take(Resolver *resolver, const char *root, Walk *walk);
/* False for sources and javadoc. */
bool coordinates_hold_code(const Coordinates *coordinates);

#endif
