#include "input/jdk_store.h"

#include "base/hash.h"
#include "base/map.h"
#include "input/bounds.h"
#include "input/classes.h"
#include "input/jimage.h"
#include "input/modules.h"

#include <string.h>

typedef struct {
    Source source;
    Archive *archive;
} JdkJar;

/* A class in a jar is known by the jar's position above these bits and the entry's below them. */
enum { ENTRY_BITS = 23, JARS_MAX = 500 };
enum { PACKAGE_EXPORTED = 1, PACKAGE_BOOT = 2 };

struct JdkStore {
    Arena arena;
    JdkFiles files;
    bool opened;
    Source image_source;
    Jimage image;
    VEC(JdkJar *) jars;
    Map packages; /* to their PACKAGE_ flags */
    Map classes;
};

JdkStore *jdk_store_new(Arena *arena, JdkFiles files) {
    JdkStore *store = memory_zeroed(1, sizeof *store);
    arena_adopt(&store->arena, arena);
    store->files = files;
    store->image_source.file = -1;
    return store;
}

void jdk_store_free(JdkStore *store) {
    jimage_close(&store->image);
    source_close(&store->image_source);
    VEC_EACH (jar, &store->jars) {
        archive_close((*jar)->archive);
        source_close(&(*jar)->source);
    }
    map_free(&store->packages);
    map_free(&store->classes);
    arena_free(&store->arena);
    free(store);
}

static uint64_t class_key(const char *name, size_t length, uint64_t *package_key) {
    size_t simple = length;
    while (simple && name[simple - 1] != '/') simple--;
    *package_key = hash_bytes(name, simple ? simple - 1 : 0);
    return hash_mix(*package_key, hash_bytes(name + simple, length - simple));
}

static void add_jar(JdkStore *store, const char *path, bool boot) {
    JdkJar *jar = ARENA_NEW(&store->arena, JdkJar, 1);
    uint32_t position = (uint32_t)store->jars.count;
    VEC_PUSH(&store->arena, &store->jars, jar);
    Error ignored;
    Rejection rejection;
    if (!source_open(&jar->source, path, &ignored)) return;
    if (!(jar->archive = archive_open(&jar->source, (EntryFilter){0}, &rejection))) return;
    const Entries *entries = archive_entries(jar->archive);
    map_reserve(&store->classes, store->classes.count + entries->count);
    VEC_EACH (entry, entries) {
        ClassEntry as;
        uint64_t package_key;
        if (entry->position >> ENTRY_BITS || !classes_name_entry(entry->name, entry->name_length, false, &as)) continue;
        map_intern(&store->classes, class_key(as.name, as.name_length, &package_key),
                   position << ENTRY_BITS | entry->position);
        map_intern(&store->packages, package_key, PACKAGE_EXPORTED | (boot ? PACKAGE_BOOT : 0));
    }
}

/* Maps the name of each resolved module to the flags of its packages, and notes the packages that are exported. */
static Map resolve_modules(JdkStore *store) {
    Arena scratch = {0};
    Modules modules = {0};
    Buffer bytes = {0};
    VEC_EACH (class, &store->image.classes) {
        Module module;
        if (!*class->package && strcmp(class->simple_name, "module-info") == 0 &&
            jimage_read(&store->image, class, &bytes) && module_parse(&scratch, bytes.items, bytes.count, &module))
            VEC_PUSH(&scratch, &modules, module);
    }
    modules_resolve(&modules);
    Map resolved = {0};
    VEC_EACH (module, &modules) {
        if (!module->resolved) continue;
        uint32_t flags = module_is_boot(module) ? PACKAGE_BOOT : 0;
        map_set(&resolved, hash_text(module->name), flags);
        VEC_EACH (package, &module->exported) map_set(&store->packages, hash_text(*package), flags | PACKAGE_EXPORTED);
    }
    buffer_free(&bytes);
    arena_free(&scratch);
    return resolved;
}

static void add_image(JdkStore *store) {
    Error ignored;
    if (!source_open(&store->image_source, store->files.image, &ignored) ||
        !jimage_open(&store->image, &store->image_source))
        return;
    Map resolved = resolve_modules(store);
    map_reserve(&store->classes, store->image.classes.count);
    for (uint32_t i = 0; i < store->image.classes.count; i++) {
        const JimageClass *class = &store->image.classes.items[i];
        uint32_t flags = map_get(&resolved, hash_text(class->module));
        if (flags == NONE || !*class->package) continue;
        uint64_t package_key = hash_text(class->package);
        map_intern(&store->packages, package_key, flags);
        map_intern(&store->classes, hash_mix(package_key, hash_text(class->simple_name)), i);
    }
    map_free(&resolved);
}

static JdkStore *opened_store(Jdk *jdk) {
    JdkStore *store = jdk->store;
    if (store->opened) return store;
    store->opened = true;
    if (store->files.image) add_image(store);
    for (size_t i = 0; i < store->files.jars.count && i < JARS_MAX; i++)
        add_jar(store, store->files.jars.items[i], i < store->files.boot_jar_count);
    return store;
}

const JdkPackage *jdk_package(Jdk *jdk, const char *name, size_t length) {
    static const JdkPackage by_flags[] = {{false, false}, {true, false}, {false, true}, {true, true}};
    uint32_t flags = map_get(&opened_store(jdk)->packages, hash_bytes(name, length));
    return flags == NONE ? NULL : &by_flags[flags];
}

bool jdk_read_class(Jdk *jdk, const char *name, size_t length, Buffer *contents) {
    JdkStore *store = opened_store(jdk);
    uint64_t package_key;
    uint32_t place = map_get(&store->classes, class_key(name, length, &package_key));
    if (place == NONE) return false;
    if (store->files.image) return jimage_read(&store->image, &store->image.classes.items[place], contents);
    Archive *archive = store->jars.items[place >> ENTRY_BITS]->archive;
    const Entry *entry = &archive_entries(archive)->items[place & ((1u << ENTRY_BITS) - 1)];
    return entry->size <= CLASS_MAX_BYTES && archive_read(archive, entry, contents) == ENTRY_READ;
}
