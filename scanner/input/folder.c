#include "input/folder.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "input/bounds.h"

#include <errno.h>

typedef struct {
    Arena *arena;
    Folder *folder;
    Error *error;
    size_t root_length;
    size_t visited;
} Walk;

typedef struct Ancestor {
    const struct Ancestor *parent;
    const struct stat *status;
    unsigned depth;
} Ancestor;

static bool is_ancestor(const Ancestor *ancestor, const struct stat *status) {
    for (; ancestor; ancestor = ancestor->parent)
        if (ancestor->status->st_dev == status->st_dev && ancestor->status->st_ino == status->st_ino) return true;
    return false;
}

static void add_file(Walk *walk, const char *name, const struct stat *status) {
    Folder *folder = walk->folder;
    uint64_t size = (uint64_t)status->st_size;
    VEC_PUSH(walk->arena, &folder->entries,
             (Entry){.name = arena_string(walk->arena, name),
                     .name_length = (uint32_t)strlen(name),
                     .size = size,
                     .packed_size = size});
    folder->size_bytes += size;
    folder->stamp.value = hash_mix(folder->stamp.value, hash_text(name));
    stamp_add(&folder->stamp, status);
}

static bool walk_directory(Walk *walk, const char *path, const Ancestor *self);

static bool visit(Walk *walk, const char *path, const Ancestor *parent) {
    if (++walk->visited > FOLDER_MAX_ENTRIES)
        return FAIL(walk->error, "it holds more than jarclash's limit of %d files", FOLDER_MAX_ENTRIES);
    const char *name = path + walk->root_length;
    bool wanted = text_ends(name, ".class") || text_starts(name, "META-INF/");
    /* No package has a dot in its name. */
    bool may_lead_to_wanted = text_starts(name, "META-INF/") || !strchr(name, '.');
    struct stat status;
    if (!(wanted || may_lead_to_wanted) || stat(path, &status) != 0) return true;
    if (S_ISREG(status.st_mode) && wanted) add_file(walk, name, &status);
    if (!S_ISDIR(status.st_mode) || !may_lead_to_wanted || is_ancestor(parent, &status)) return true;
    return walk_directory(walk, path, &(Ancestor){parent, &status, parent->depth + 1});
}

static bool walk_directory(Walk *walk, const char *path, const Ancestor *self) {
    if (self->depth > FOLDER_MAX_DEPTH)
        return FAIL(walk->error, "its folders nest deeper than jarclash's limit of %d", FOLDER_MAX_DEPTH);
    Arena scratch = {0};
    Strings names;
    /* The JVM finds nothing in a folder that it may not enter, and neither do we. */
    bool walked = directory_list(&scratch, path, &names, walk->error) || (self->parent && errno == EACCES);
    strings_sort_unique(&names);
    for (size_t i = 0; walked && i < names.count; i++)
        walked = visit(walk, path_join(&scratch, path, names.items[i]), self);
    arena_free(&scratch);
    return walked;
}

bool folder_walk(Arena *arena, const char *root, Folder *folder, Error *error) {
    *folder = (Folder){0};
    struct stat status;
    if (stat(root, &status) != 0) return FAIL(error, "%s", strerror(errno));
    Walk walk = {arena, folder, error, strlen(root) + !text_ends(root, "/"), 0};
    return walk_directory(&walk, root, &(Ancestor){.status = &status});
}
