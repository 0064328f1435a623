/* Reads a jar's coordinates from its place in a Maven repository, or a Gradle, Ivy or Coursier cache. */
#ifndef JARCLASH_DEPLOY_LAYOUT_H
#define JARCLASH_DEPLOY_LAYOUT_H

#include "model/jar.h"

/* A Maven layout does not show where the group's folders begin. This learns it from a POM now and then, and is
 * quickest given sorted paths. Set `arena`, and `root` if the jars were found under one; the rest starts as zero. */
typedef struct {
    Arena *arena;
    const char *root;
    const char *known_prefix; /* ends with the first folder of a group */
    size_t group_offset;
} LayoutReader;

/* False if the path follows no layout. The group is NULL where nothing shows it. A timestamped snapshot has its
 * folder's version. */
bool layout_read(LayoutReader *reader, const char *path, Coordinates *coordinates);
/* "hive-exec-3.1.2-core.jar" */
char *layout_file_name(Arena *arena, const Coordinates *coordinates);
/* Where Maven keeps it. */
char *layout_maven_path(Arena *arena, const char *repository, const Coordinates *coordinates);

#endif
