/* Looks artifacts up in the caches that Maven, Gradle, Ivy and Coursier keep on this machine. */
#ifndef JARCLASH_DEPLOY_CACHES_H
#define JARCLASH_DEPLOY_CACHES_H

#include "deploy/resolver.h"

typedef struct {
    Coordinates coordinates;
    const char *path;
} CachedJar;

typedef VEC(CachedJar) CachedJars;

/* The folders to look in, best first: --repository's; or those of repositories among the paths, then the user's own.
 * Fails where --repository is no folder, or Maven's settings cannot be read. */
bool caches_find(Resolver *resolver, Strings *caches);
/* Adds the folders under this one that hold groups, such as repository/ under ~/.m2. */
void caches_add(Arena *arena, const char *folder, Strings *caches);
/* The jar's path, or NULL. */
const char *caches_locate(Arena *arena, const Strings *caches, const Coordinates *wanted);
/* Every version and classifier of the artifact that holds code, each once, oldest first. */
CachedJars caches_list(Arena *arena, const Strings *caches, const char *group, const char *artifact);
/* Says that what `lister` lists is in none of the caches, with the command that gets it. */
char *caches_absence(const Resolver *resolver, const Strings *caches, const char *lister, const Coordinates *wanted);
/* "g:a:1.0:jar:core", as Maven's dependency plugin takes it. */
char *coordinates_for_maven(Arena *arena, const Coordinates *coordinates);

#endif
