#include "deploy/caches.h"

#include "base/escape.h"
#include "base/files.h"
#include "base/text.h"
#include "deploy/layout.h"
#include "deploy/repository.h"
#include "deploy/xml.h"

#include <limits.h>

/* From a host's folder down to its groups, as in nexus/content/groups/public/. */
enum { COURSIER_MAX_DEPTH = 4 };

static void add_if_folder(Arena *arena, const char *path, Strings *caches) {
    if (!path_is_directory(path)) return;
    path = path_absolute(arena, path);
    if (!strings_contain(caches, path)) VEC_PUSH(arena, caches, path);
}

/* Coursier mirrors URLs, so a repository's top is wherever the usual first folders of groups appear. */
static void add_mirrored(Arena *arena, const char *folder, unsigned depth, Strings *caches) {
    Strings subfolders = walk_subfolders(arena, folder);
    add_if_folder(arena, folder, caches);
    VEC_EACH (each, &subfolders) {
        const char *name = path_name(*each);
        if (text_equal(name, "org") || text_equal(name, "com") || text_equal(name, "io")) return;
    }
    VEC_EACH (each, &subfolders)
        if (depth < COURSIER_MAX_DEPTH) add_mirrored(arena, *each, depth + 1, caches);
}

void caches_add(Arena *arena, const char *folder, Strings *caches) {
    static const char *const stores[] = {
        "repository",          "",          "installed", "cached", "caches/modules-2/files-2.1",
        "modules-2/files-2.1", "files-2.1", "cache",     "local"};
    static const char *const mirrors[] = {"https", "http", "v1/https", "v1/http"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) add_if_folder(arena, path_join(arena, folder, stores[i]), caches);
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        Strings hosts = walk_subfolders(arena, path_join(arena, folder, mirrors[i]));
        VEC_EACH (host, &hosts) add_mirrored(arena, *host, 0, caches);
    }
}

/* Expands ${user.home} and ${env.NAME}. */
static const char *interpolate(Arena *arena, const char *text, const char *home) {
    Buffer expanded = {0};
    for (const char *start, *end; (start = strstr(text, "${")) && (end = strchr(start, '}')); text = end + 1) {
        const char *name = arena_substring(arena, start + 2, (size_t)(end - start - 2));
        const char *value = text_starts(name, "env.") ? getenv(name + strlen("env.")) : NULL;
        if (text_equal(name, "user.home")) value = home;
        buffer_add(&expanded, text, (size_t)((value ? start : end + 1) - text));
        if (value) buffer_add_text(&expanded, value);
    }
    buffer_add_text(&expanded, text);
    return buffer_finish(&expanded, arena);
}

static const char *maven_home(Arena *arena) {
    if (environment_value("MAVEN_HOME")) return environment_value("MAVEN_HOME");
    Strings folders = strings_split(arena, environment_value("PATH") ? environment_value("PATH") : "", ":");
    char real[PATH_MAX];
    VEC_EACH (folder, &folders)
        if (realpath(path_join(arena, *folder, "mvn"), real)) return path_parent(arena, path_parent(arena, real));
    return NULL;
}

static const char *repository_in_options(Arena *arena) {
    static const char flag[] = "-Dmaven.repo.local=";
    const char *options = environment_value("MAVEN_OPTS"), *at = options ? strstr(options, flag) : NULL;
    return at ? arena_substring(arena, at + strlen(flag), strcspn(at + strlen(flag), " ")) : NULL;
}

/* NULL on failure. */
static const char *maven_repository(Resolver *resolver, const char *home) {
    Arena *arena = resolver->arena;
    const char *repository = repository_in_options(arena), *maven = maven_home(arena);
    const char *files[] = {path_join(arena, home, ".m2/settings.xml"),
                           maven ? path_join(arena, maven, "conf/settings.xml") : ""};
    for (size_t i = 0; i < COUNT_OF(files) && !repository; i++) {
        if (!path_is_file(files[i])) continue;
        const XmlElement *settings = xml_read(arena, files[i], resolver->error);
        if (!settings) return NULL;
        repository = xml_child_text(settings, "localRepository");
    }
    return repository ? interpolate(arena, repository, home) : path_join(arena, home, ".m2/repository");
}

static bool add_own_caches(Resolver *resolver, const char *home, Strings *caches) {
    static const struct {
        const char *variable, *folder;
    } others[] = {
        {"GRADLE_USER_HOME", ".gradle"},
        {NULL, ".ivy2"},
        {NULL, ".ivy2.5.2"},
        {"COURSIER_CACHE", ".cache/coursier"},
        {NULL, "Library/Caches/Coursier"},
        {NULL, ".coursier/cache"},
    };
    const char *maven = maven_repository(resolver, home);
    if (!maven) return false;
    caches_add(resolver->arena, maven, caches);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *folder = others[i].variable ? environment_value(others[i].variable) : NULL;
        caches_add(resolver->arena, folder ? folder : path_join(resolver->arena, home, others[i].folder), caches);
    }
    return true;
}

bool caches_find(Resolver *resolver, Strings *caches) {
    const char *given = resolver->options->repository, *home = environment_value("HOME");
    if (given) {
        if (!path_is_directory(given)) return FAIL(resolver->error, "--repository %s: no such folder", given);
        caches_add(resolver->arena, given, caches);
        return true;
    }
    VEC_EACH (repository, &resolver->inputs->repositories) caches_add(resolver->arena, repository->root, caches);
    return !home || add_own_caches(resolver, home, caches);
}

/* Maven and Coursier make a folder of each part of the group; Gradle and Ivy keep its dots. */
static Strings artifact_folders(Arena *arena, const Strings *caches, const char *group, const char *artifact) {
    const char *spellings[] = {text_swapped(arena, group, '.', '/'), group};
    Strings folders = {0};
    VEC_EACH (cache, caches) {
        for (size_t i = 0; i < (strchr(group, '.') ? 2 : 1); i++) {
            const char *folder = arena_printf(arena, "%s/%s/%s", *cache, spellings[i], artifact);
            if (path_is_directory(folder)) VEC_PUSH(arena, &folders, folder);
        }
    }
    return folders;
}

static bool is_same_jar(const Coordinates *a, const Coordinates *b) {
    return text_equal(a->version, b->version) && text_equal(a->classifier, b->classifier);
}

static int compare_cached(const void *a, const void *b) {
    const Coordinates *left = &((const CachedJar *)a)->coordinates, *right = &((const CachedJar *)b)->coordinates;
    int order = text_compare_versions(left->version, right->version);
    return order ? order : strcmp(left->classifier ? left->classifier : "", right->classifier ? right->classifier : "");
}

CachedJars caches_list(Arena *arena, const Strings *caches, const char *group, const char *artifact) {
    CachedJars jars = {0};
    Strings folders = artifact_folders(arena, caches, group, artifact);
    LayoutReader reader = {.arena = arena};
    VEC_EACH (folder, &folders) {
        Walk walk = {0};
        walk_folder(arena, *folder, WALK_TREE, &walk);
        strings_sort_unique(&walk.jars);
        /* Backwards, since the newest file of a snapshot sorts last. */
        for (size_t i = walk.jars.count; i--;) {
            CachedJar jar = {.path = walk.jars.items[i]};
            bool wanted = layout_read(&reader, jar.path, &jar.coordinates) && coordinates_hold_code(&jar.coordinates) &&
                          text_equal(jar.coordinates.artifact, artifact);
            VEC_EACH (earlier, &jars) wanted &= !is_same_jar(&earlier->coordinates, &jar.coordinates);
            jar.coordinates.group = group;
            if (wanted) VEC_PUSH(arena, &jars, jar);
        }
    }
    VEC_SORT(&jars, compare_cached);
    return jars;
}

const char *caches_locate(Arena *arena, const Strings *caches, const Coordinates *wanted) {
    VEC_EACH (cache, caches) {
        const char *path = layout_maven_path(arena, *cache, wanted);
        if (path_is_file(path)) return path;
    }
    CachedJars jars = caches_list(arena, caches, wanted->group, wanted->artifact);
    const char *name = layout_file_name(arena, wanted);
    VEC_EACH (jar, &jars)
        if (is_same_jar(&jar->coordinates, wanted) || text_equal(path_name(jar->path), name)) return jar->path;
    return NULL;
}

char *coordinates_for_maven(Arena *arena, const Coordinates *coordinates) {
    const char *classifier = coordinates->classifier;
    return arena_printf(arena, "%s:%s:%s%s%s", coordinates->group, coordinates->artifact, coordinates->version,
                        classifier ? ":jar:" : "", classifier ? classifier : "");
}

char *caches_absence(const Resolver *resolver, const Strings *caches, const char *lister, const Coordinates *wanted) {
    Arena *arena = resolver->arena;
    const char *artifact = coordinates_for_maven(arena, wanted);
    const char *target = "";
    /* Without --repository, the place that Maven fetches to by itself is searched. */
    if (resolver->options->repository && caches->count)
        target = arena_printf(arena, " -Dmaven.repo.local=%s", escape_text(arena, ESCAPE_SHELL, caches->items[0]));
    return arena_printf(
        arena,
        "%s lists %s, which is in no local cache; get it with: mvn dependency:get -Dtransitive=false -Dartifact=%s%s",
        lister, layout_file_name(arena, wanted), escape_text(arena, ESCAPE_SHELL, artifact), target);
}
