/* Hadoop's and Hive's classpaths, as hadoop-functions.sh and bin/hive build them, and RunJar's loader for a job. */
#include "base/files.h"
#include "base/text.h"
#include "deploy/assembly.h"
#include "deploy/nested.h"
#include "deploy/settings.h"

static void add_share(Assembly *assembly, const char *home, const char *part, SearchPath *path) {
    Arena *arena = assembly->resolver->arena;
    const char *origins[] = {arena_printf(arena, "share/hadoop/%s/lib", part),
                             arena_printf(arena, "share/hadoop/%s", part)};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        search_path_add_wildcard(path, path_join(arena, home, origins[i]), arena_printf(arena, "%s/", origins[i]));
}

static void add_hadoop_home(Assembly *assembly, const char *home, SearchPath *path) {
    SearchPath own = assembly_search_path(assembly);
    add_share(assembly, home, "common", &own);
    bool is_hadoop_2 = false;
    VEC_EACH (slot, &own.slots) is_hadoop_2 |= text_starts(slot->jar->name, "hadoop-common-2.");
    add_share(assembly, home, "hdfs", &own);
    add_share(assembly, home, is_hadoop_2 ? "yarn" : "mapreduce", &own);
    add_share(assembly, home, is_hadoop_2 ? "mapreduce" : "yarn", &own);
    search_path_add_slots(path, &own.slots);
}

static void add_job(Assembly *assembly) {
    SearchPath path = assembly_search_path(assembly);
    search_path_add_unpacked(&path, assembly->job, NESTED_JOB_LIB);
    assembly_add_loader(assembly, (Loader){.name = "user", .kind = LOADER_USER}, &path);
}

bool hadoop_assemble(Assembly *assembly) {
    SearchPath path = assembly_search_path(assembly);
    bool user_first = assembly_variable(assembly, "HADOOP_USER_CLASSPATH_FIRST");
    if (user_first && !search_path_add_hadoop(&path, ORIGIN_HADOOP)) return false;
    add_hadoop_home(assembly, assembly->deployment->home, &path);
    if (!user_first && !search_path_add_hadoop(&path, ORIGIN_HADOOP)) return false;
    assembly_add_loader(assembly, (Loader){.kind = LOADER_SYSTEM}, &path);
    add_job(assembly);
    return true;
}

static void add_globbed(SearchPath *path, const char *folder, const char *origin) {
    search_path_add_folder(path, WALK_FOLDER, (Slot){.order = ORDER_LOCALE, .origin = origin, .folder = folder});
}

/* One folder, or a list of jars. */
static void add_auxiliary_jars(Assembly *assembly, SearchPath *path) {
    static const char variable[] = "HIVE_AUX_JARS_PATH";
    Arena *arena = assembly->resolver->arena;
    const char *value = assembly_variable(assembly, variable);
    if (value && path_is_directory(value)) {
        add_globbed(path, path_absolute(arena, value), variable);
    } else if (value) {
        Strings urls = setting_items(arena, value, strstr(value, "://") ? "," : ",:");
        search_path_add_urls(path, &urls, variable);
    }
}

bool hive_assemble(Assembly *assembly) {
    Arena *arena = assembly->resolver->arena;
    SearchPath lib = assembly_search_path(assembly), path = assembly_search_path(assembly);
    Slots logging = {0};
    add_globbed(&lib, assembly->deployment->lib, "lib/");
    VEC_EACH (slot, &lib.slots) {
        bool goes_last = strstr(slot->jar->name, "log4j");
        if (goes_last) slot->origin = "the log4j jars of lib/";
        Slots *group = goes_last ? &logging : &path.slots;
        VEC_PUSH(arena, group, *slot);
    }
    add_auxiliary_jars(assembly, &path);
    add_globbed(&path, path_join(arena, assembly->deployment->home, "auxlib"), "auxlib/");
    const char *extra = assembly_variable(assembly, "HIVE_CLASSPATH");
    if (extra) search_path_add_classpath(&path, extra, "HIVE_CLASSPATH");
    search_path_add_slots(&path, &logging);
    if (!search_path_add_hadoop(&path, ORIGIN_HADOOP)) return false;
    const char *hadoop =
        assembly->resolver->options->hadoop_classpath ? NULL : assembly_variable(assembly, "HADOOP_HOME");
    if (hadoop) add_hadoop_home(assembly, path_absolute(arena, hadoop), &path);
    assembly_add_loader(assembly, (Loader){.kind = LOADER_SYSTEM}, &path);
    assembly_check_hadoop(assembly);
    add_job(assembly);
    return true;
}
