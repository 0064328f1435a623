#include "deploy/install.h"

#include "base/files.h"
#include "base/text.h"
#include "model/landmarks.h"

#include <ctype.h>

#define HADOOP_COMMON "share/hadoop/common"

static Engine engine_named(const char *name) {
    if (!text_ends(name, ".jar") || text_ends(name, "-tests.jar") || text_ends(name, "-sources.jar"))
        return ENGINE_NONE;
    if (text_starts(name, "flink-dist")) return ENGINE_FLINK;
    return text_starts(name, "spark-core") && !isalpha((unsigned char)name[strlen("spark-core")]) ? ENGINE_SPARK
                                                                                                  : ENGINE_NONE;
}

/* flink-runtime alone is a library, and a job that embeds Flink has a main class. */
static Engine engine_inside(const Jar *jar) {
    const Strings *held = &jar->facts.landmarks;
    if (jar->facts.main_class) return ENGINE_NONE;
    if (strings_contain(held, LANDMARK_FLINK_RUNTIME) && strings_contain(held, LANDMARK_FLINK_CLIENT))
        return ENGINE_FLINK;
    return strings_contain(held, LANDMARK_SPARK_CORE) ? ENGINE_SPARK : ENGINE_NONE;
}

static bool holds(Arena *arena, const char *folder, const char *name) {
    const char *path = path_join(arena, folder, name);
    return path_is_directory(path) || path_is_file(path);
}

/* A folder of any other name is its own home, unless an engine's configuration lies beside it. */
static Install install_at(Arena *arena, Engine engine, const char *lib) {
    const char *name = path_name(lib), *parent = path_parent(arena, lib);
    bool has_home = text_equal(name, "lib") || text_equal(name, "jars") || holds(arena, parent, "conf");
    return (Install){engine, has_home ? parent : lib, lib};
}

static bool any_named(const Strings *jars, const char *prefix) {
    VEC_EACH (jar, jars)
        if (text_starts(path_name(*jar), prefix)) return true;
    return false;
}

static Engine engine_of_contents(Resolver *resolver, const Strings *paths) {
    Jars jars = {0};
    VEC_EACH (path, paths) VEC_PUSH(resolver->arena, &jars, library_add(resolver->library, *path));
    library_describe(resolver->library, &jars);
    VEC_EACH (jar, &jars)
        if (engine_inside(*jar)) return engine_inside(*jar);
    return ENGINE_NONE;
}

static bool is_hive(Arena *arena, const char *lib, const Strings *jars) {
    const char *home = path_parent(arena, lib);
    return text_equal(path_name(lib), "lib") && any_named(jars, "hive-exec") &&
           (any_named(jars, "hive-cli") || holds(arena, home, "bin/hive") || holds(arena, home, "auxlib") ||
            holds(arena, home, "conf/hive-site.xml"));
}

static bool recognise_lib(Resolver *resolver, const char *lib, bool by_contents, Install *install) {
    Arena *arena = resolver->arena;
    Walk walk = {0};
    walk_folder(arena, lib, WALK_FOLDER, &walk);
    strings_sort_unique(&walk.jars);
    Engine engine = ENGINE_NONE;
    VEC_EACH (jar, &walk.jars)
        if (!engine) engine = engine_named(path_name(*jar));
    /* Hive on Spark links spark-core into its own lib/. */
    bool hive_first = engine == ENGINE_SPARK && holds(arena, path_parent(arena, lib), "bin/hive");
    if ((!engine || hive_first) && is_hive(arena, lib, &walk.jars)) engine = ENGINE_HIVE;
    if (!engine && by_contents && walk.jars.count) engine = engine_of_contents(resolver, &walk.jars);
    if (engine) *install = install_at(arena, engine, lib);
    return engine;
}

bool install_around(Resolver *resolver, const char *jar, Install *install) {
    const char *name = path_name(jar), *folder = path_parent(resolver->arena, jar);
    if (engine_named(name) || text_starts(name, "hive-exec")) return recognise_lib(resolver, folder, false, install);
    if (!text_ends(folder, "/" HADOOP_COMMON)) return false;
    size_t home_length = strlen(folder) - strlen("/" HADOOP_COMMON);
    *install =
        (Install){ENGINE_HADOOP, arena_substring(resolver->arena, folder, home_length ? home_length : 1), folder};
    return true;
}

bool install_recognise(Resolver *resolver, const char *folder, Install *install) {
    Arena *arena = resolver->arena;
    if (holds(arena, folder, HADOOP_COMMON)) {
        *install = (Install){ENGINE_HADOOP, folder, path_join(arena, folder, HADOOP_COMMON)};
        return true;
    }
    /* Ivy's jars/ holds copies of what its cache does. */
    bool is_ivy_home = holds(arena, folder, "cache") && holds(arena, folder, "jars") && !holds(arena, folder, "bin");
    if (is_ivy_home) return false;
    const char *libs[] = {path_join(arena, folder, "lib"), path_join(arena, folder, "jars"), folder};
    for (int by_contents = 0; by_contents < 2; by_contents++)
        for (size_t i = 0; i < COUNT_OF(libs); i++)
            if (recognise_lib(resolver, libs[i], by_contents, install)) return true;
    return false;
}

static Slot *find_named(const Slots *slots, Engine engine) {
    VEC_EACH (slot, slots)
        if (engine_named(slot->jar->name) == engine) return slot;
    return NULL;
}

static Slot *find_engine_jar(const Slots *slots, Engine engine) {
    Slot *named = find_named(slots, engine);
    if (named) return named;
    VEC_EACH (slot, slots)
        if (engine_inside(slot->jar) == engine) return slot;
    return NULL;
}

Slot *install_find_flink_dist(const Slots *slots) {
    return find_engine_jar(slots, ENGINE_FLINK);
}

static Slot *find_artifact(Arena *arena, const Slots *slots, const char *artifact) {
    VEC_EACH (slot, slots)
        if (text_equal(jar_identity(arena, slot->jar).artifact, artifact)) return slot;
    return NULL;
}

static Slot *find_engine(Arena *arena, const Slots *slots, Engine engine) {
    if (engine == ENGINE_HIVE) return find_artifact(arena, slots, "hive-exec");
    if (engine == ENGINE_HADOOP) return find_artifact(arena, slots, "hadoop-common");
    Slot *slot = find_engine_jar(slots, engine);
    return slot ? slot
                : slots_find_landmark(slots, engine == ENGINE_FLINK ? LANDMARK_FLINK_RUNTIME : LANDMARK_SPARK_CORE);
}

static const Coordinates *pom_starting(const Jar *jar, const char *prefix) {
    VEC_EACH (pom, &jar->facts.poms)
        if (pom->artifact && pom->version && text_starts(pom->artifact, prefix)) return pom;
    return NULL;
}

static Coordinates engine_coordinates(Arena *arena, const Jar *jar, Engine engine) {
    const Coordinates *pom = engine == ENGINE_SPARK ? pom_starting(jar, "spark-core") : NULL;
    if (engine == ENGINE_FLINK && !(pom = pom_starting(jar, "flink-dist"))) pom = pom_starting(jar, "flink-runtime");
    return pom ? *pom : jar_identity(arena, jar);
}

void install_identify_engine(Arena *arena, Deployment *deployment, Slots *system) {
    for (Engine engine = ENGINE_FLINK; !deployment->engine && engine <= ENGINE_SPARK; engine++)
        if (find_engine(arena, system, engine)) deployment->engine = engine;
    Slot *slot = deployment->engine ? find_engine(arena, system, deployment->engine) : NULL;
    if (!slot) return;
    slot->is_engine = true;
    Coordinates identity = engine_coordinates(arena, slot->jar, deployment->engine);
    deployment->engine_version = identity.version;
    const char *suffix = strrchr(identity.artifact, '_');
    if (suffix && text_starts(suffix, "_2.")) deployment->scala_version = suffix + 1;
}

bool engine_is_at_least(const Deployment *deployment, const char *version) {
    return !deployment->engine_version || text_compare_versions(deployment->engine_version, version) >= 0;
}
