#include "link/entries.h"

#include "base/text.h"
#include "model/landmarks.h"
#include "model/libraries.h"

static const char hudi_prefix[] = "org/apache/hudi/";

typedef struct {
    Arena *arena;
    const World *world;
    bool *needed; /* by placement: another jar refers to a class that this one holds */
    bool has_hudi;
} Search;

uint32_t entries_main_method(const JarCode *code, const CodeClass *class) {
    uint32_t member = code_find_member(code, class, false, code_selector_key("main", "([Ljava/lang/String;)V"));
    return member != NONE && code->members[member].flags & ACC_STATIC ? member : NONE;
}

/* Marks the names that the placement uses and does not hold. `holder` is by name, and need not be cleared between
 * calls. */
static void note_wanted(const World *world, const Placement *placement, const Placement **holder, bool *wanted) {
    for (uint32_t node = placement->first_node; node < placement_end(placement); node++)
        holder[world_node(world, node)->name] = placement;
    for (uint32_t type = TYPE_OBJECT; type < placement->code->counts[SECTION_TYPES]; type++) {
        uint32_t name = placement->unit->names[type];
        wanted[name] |= holder[name] != placement;
    }
}

static void mark_needed(Search *search) {
    const World *world = search->world;
    const Placement **holder = memory_zeroed(world->name_count, sizeof(Placement *));
    bool *wanted = memory_zeroed(world->name_count, sizeof *wanted);
    VEC_EACH (placement, &world->placements)
        if (placement->slot) note_wanted(world, placement, holder, wanted);
    VEC_EACH (node, &world->nodes) search->needed[node->placement] |= wanted[node->name];
    free(wanted);
    free((void *)holder);
}

static void add_package_of(Arena *arena, Strings *packages, const char *class_name) {
    const char *prefix = arena_substring(arena, class_name, library_vendor_length(class_name));
    if (!strings_contain(packages, prefix)) VEC_PUSH(arena, packages, prefix);
}

/* Apache's projects are what a job runs on, and their jars are full of tools with main methods. */
static Strings packages_with_main(Arena *arena, const Placement *placement, bool any_vendor) {
    Strings packages = {0};
    const char *declared = placement->slot->jar->facts.main_class;
    const JarCode *code = placement->code;
    if (declared && !text_starts(declared, "org.springframework.boot.loader.") &&
        (any_vendor || !text_starts(declared, "org.apache."))) {
        add_package_of(arena, &packages, text_swapped(arena, declared, '.', '/'));
        return packages;
    }
    for (const CodeClass *class = code->classes; class < code->classes + code->counts[SECTION_CLASSES]; class ++) {
        const char *name = code_type_name(code, class->type);
        if (!text_starts(name, "org/apache/") && !library_is_known(name) && entries_main_method(code, class) != NONE)
            add_package_of(arena, &packages, name);
    }
    return packages;
}

static bool uses_engine_or_hudi(const Placement *placement) {
    for (uint32_t type = TYPE_OBJECT; type < placement->code->counts[SECTION_TYPES]; type++) {
        const char *name = code_type_name(placement->code, type);
        if (text_starts(name, hudi_prefix) || text_starts(name, "org/apache/flink/") ||
            text_starts(name, "org/apache/spark/"))
            return true;
    }
    return false;
}

/* For a job with no main method: whatever is no known library. */
static Strings unknown_packages(Arena *arena, const JarCode *code) {
    enum { MOST_OWN_PACKAGES = 64 };
    Strings packages = {0};
    for (uint32_t i = 0; i < code->counts[SECTION_CLASSES] && packages.count < MOST_OWN_PACKAGES; i++) {
        const char *name = code_type_name(code, code->classes[i].type);
        if (!text_starts(name, "org/apache/") && !library_is_known(name)) add_package_of(arena, &packages, name);
    }
    return packages;
}

static bool is_class_folder(const Jar *jar) {
    return jar->kind == JAR_DIRECTORY || jar->kind == JAR_NESTED_FOLDER;
}

/* A library that the user gave beside the job, or that the job's jar has inside it, is no entry point. */
static void add_named_job(Search *search, EntryPoints *entries, const Placement *placement) {
    const Jar *jar = placement->slot->jar;
    if (is_class_folder(jar) && !search->needed[placement - search->world->placements.items]) {
        VEC_PUSH(search->arena, &entries->jobs, (JobJar){.jar = jar, .runs_main = true, .is_known = true});
        return;
    }
    if (jar->kind == JAR_NESTED ||
        (search->needed[placement - search->world->placements.items] && !jar->facts.main_class))
        return;
    Strings packages =
        packages_with_main(search->arena, placement, !strings_contain(&jar->facts.landmarks, LANDMARK_HUDI_COMMON));
    bool is_known = packages.count > 0;
    if (!packages.count) {
        packages = unknown_packages(search->arena, placement->code);
        is_known = packages.count == 1;
    }
    if (packages.count) VEC_PUSH(search->arena, &entries->jobs, (JobJar){jar, packages, is_known, is_known});
}

static bool is_first(const World *world, const Placement *placement) {
    return placement->slot == world->deployment->loaders.items[0].slots.items && !world->deployment->home;
}

/* Such a jar's main methods are those of the tools that it embeds. */
static bool is_mostly_apaches(const JarCode *code) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < code->counts[SECTION_CLASSES]; i++)
        count += text_starts(code_type_name(code, code->classes[i].type), "org/apache/");
    return count * 2 > code->counts[SECTION_CLASSES];
}

static void add_job_with_main(Search *search, EntryPoints *entries, const Placement *placement) {
    const World *world = search->world;
    bool first = is_first(world, placement);
    if (placement->slot->dependency || placement->slot->is_engine || placement->loader != 0) return;
    if (search->needed[placement - world->placements.items] && !first) return;
    bool among_libraries = world->deployment->engine != ENGINE_NONE || search->has_hudi;
    const Jar *jar = placement->slot->jar;
    if (among_libraries && !(first && jar->facts.main_class) && !uses_engine_or_hudi(placement)) return;
    bool is_apaches = !jar->facts.main_class || text_starts(jar->facts.main_class, "org.apache.");
    if (is_apaches && is_mostly_apaches(placement->code)) return;
    Strings packages = packages_with_main(search->arena, placement, false);
    if (packages.count)
        VEC_PUSH(search->arena, &entries->jobs, (JobJar){jar, packages, true, jar->facts.main_class != NULL});
}

/* With nothing better to go on, the jars at the top of the dependency graph are what the classpath is for. */
static void add_top_jars(Search *search, EntryPoints *entries) {
    const World *world = search->world;
    VEC_EACH (placement, &world->placements) {
        if (!placement->slot) continue;
        const Dependency *dependency = placement->slot->dependency;
        bool on_top = dependency ? !dependency->parent : !search->needed[placement - world->placements.items];
        if (on_top && !placement->slot->is_engine)
            VEC_PUSH(search->arena, &entries->jobs, (JobJar){.jar = placement->slot->jar});
    }
}

static int likeness_to_a_job(const World *world, const Jar *jar) {
    if (uses_engine_or_hudi(world_placement_of(world, jar))) return 3;
    if (jar_service(jar, "java.sql.Driver")) return 0;
    return jar->facts.main_class ? 2 : 1;
}

/* Drivers and tools have main methods too, and optional dependencies that must not become errors. So among jars only
 * the likeliest is taken to run. */
static void settle_on_one_job(const World *world, EntryPoints *entries) {
    const Jar *chosen = NULL;
    int best = 0;
    VEC_EACH (job, &entries->jobs) {
        int likeness = job->runs_main && !is_class_folder(job->jar) ? likeness_to_a_job(world, job->jar) : 0;
        if (likeness > best) chosen = job->jar;
        if (likeness > best) best = likeness;
    }
    VEC_EACH (job, &entries->jobs)
        if (job->jar != chosen && !is_class_folder(job->jar)) job->runs_main = job->is_known = false;
}

EntryPoints entries_find(Arena *arena, const World *world) {
    Search search = {arena, world, memory_zeroed(world->placements.count, sizeof(bool)), false};
    mark_needed(&search);
    for (uint32_t node = 0; node < world->nodes.count && !search.has_hudi; node++)
        search.has_hudi = world_is_hudi(world, node);
    EntryPoints entries = {0};
    VEC_EACH (placement, &world->placements) {
        if (!placement->slot) continue;
        if (placement->slot->is_job || is_class_folder(placement->slot->jar))
            add_named_job(&search, &entries, placement);
        else
            add_job_with_main(&search, &entries, placement);
    }
    settle_on_one_job(world, &entries);
    bool has_job = false;
    VEC_EACH (job, &entries.jobs) has_job |= job->jar->facts.class_count > 0;
    const Deployment *deployment = world->deployment;
    if (!has_job && !search.has_hudi && (deployment->engine == ENGINE_NONE || deployment->project))
        add_top_jars(&search, &entries);
    VEC_EACH (job, &entries.jobs) {
        while (entries.by_jar.count <= job->jar->id) VEC_PUSH(arena, &entries.by_jar, NULL);
        entries.by_jar.items[job->jar->id] = job;
    }
    free(search.needed);
    return entries;
}

const JobJar *entries_job_in(const EntryPoints *entries, const Jar *jar) {
    return jar && jar->id < entries->by_jar.count ? entries->by_jar.items[jar->id] : NULL;
}

const JobJar *entries_job_of(const EntryPoints *entries, const World *world, uint32_t node) {
    const JobJar *job = entries_job_in(entries, world_jar(world, node));
    if (!job || job->packages.count == 0) return job;
    const char *name = world_name(world, node);
    VEC_EACH (package, &job->packages)
        if (**package ? text_starts(name, *package) : !strchr(name, '/')) return job;
    return NULL;
}
