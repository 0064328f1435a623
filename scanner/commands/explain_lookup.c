#include "commands/explain_lookup.h"

#include "base/text.h"
#include "checks/factories.h"
#include "link/hierarchy.h"
#include "model/libraries.h"

enum { JARS_NAMED_MAX = 3 };

typedef struct {
    Arena *arena;
    Workspace *workspace;
    const World *world;
    Hierarchy hierarchy;
    const LogError *error;
    const Wording *wording;
    uint32_t caller; /* the node of the class that the trace shows failing, or NONE */
    uint32_t loader; /* the one through which the failing code saw other classes */
} Lookup;

static uint32_t find_in(const World *world, uint32_t loader, const char *class_name) {
    uint32_t name = class_name ? catalog_name(world->catalog, class_name) : NONE;
    return name == NONE ? NONE : world_find(world, loader, name);
}

static uint32_t find_anywhere(const World *world, uint32_t first_loader, const char *class_name) {
    uint32_t node = find_in(world, first_loader, class_name);
    for (uint32_t loader = 0; node == NONE && loader < world->deployment->loaders.count; loader++)
        node = find_in(world, loader, class_name);
    return node;
}

static uint32_t find(const Lookup *lookup, const char *class_name) {
    return find_anywhere(lookup->world, lookup->loader, class_name);
}

static const char *source_of(const Lookup *lookup, uint32_t node) {
    const Jar *jar = world_jar(lookup->world, node);
    return jar ? jar->name : "the JDK";
}

/* The copies of the node's class in every other jar of the deployment. */
static Ids rivals_of(const Lookup *lookup, uint32_t node) {
    const World *world = lookup->world;
    Ids rivals = {0};
    for (uint32_t loader = 0; loader < world->deployment->loaders.count; loader++)
        for (uint32_t copy = world->first_copy[loader][world_node(world, node)->name]; copy != NONE;
             copy = world_node(world, copy)->next_copy)
            if (world_jar(world, copy) != world_jar(world, node)) VEC_PUSH(lookup->arena, &rivals, copy);
    return rivals;
}

/* The likeliest input to have been left out. */
static const char *missing_input(const Lookup *lookup) {
    const char *caller = lookup->caller == NONE ? lookup->error->caller : NULL;
    bool hadoop_unknown = lookup->world->deployment->hadoop_unknown;
    if (caller && hadoop_unknown && library_is_hadoop(caller)) return "--hadoop-classpath";
    if (caller) return arena_printf(lookup->arena, "the jar that holds %s, which made the call", caller);
    return hadoop_unknown ? "the job's own jars and --hadoop-classpath" : "the job's own jars";
}

static const char *what_would_settle(const Lookup *lookup) {
    return arena_printf(lookup->arena,
                        "To settle it, give %s%s, or the exact --classpath of the process that wrote the log. "
                        "Another node's jars may differ too, which jarclash diff shows.",
                        missing_input(lookup), lookup->world->catalog->jdk ? "" : " and --jdk");
}

static Verdict cannot(const Lookup *lookup, const char *why) {
    return (Verdict){
        .answer = arena_printf(lookup->arena, "These jars cannot produce it: %s. %s", why, what_would_settle(lookup))};
}

static Verdict not_held(const Lookup *lookup, const char *class_name) {
    return cannot(lookup, arena_printf(lookup->arena, "none of them holds %s", class_name));
}

static Verdict blame(const Lookup *lookup, uint32_t node, const char *answer) {
    const Jar *jar = world_jar(lookup->world, node);
    const char *class_name =
        catalog_dotted(lookup->arena, lookup->world->catalog, world_node(lookup->world, node)->name);
    if (lookup->error->caller && lookup->caller == NONE)
        answer = arena_printf(lookup->arena, "%s To have a fix tried, also give %s.", answer, missing_input(lookup));
    return (Verdict){answer, jar ? arena_string(lookup->arena, jar->path) : NULL, class_name, true};
}

static bool declares(const Lookup *lookup, uint32_t node) {
    const JarCode *code = world_code(lookup->world, node);
    const CodeClass *class = world_node(lookup->world, node)->class;
    const Wording *wording = lookup->wording;
    bool field = wording_is_of_field(wording), found = false;
    const Member *members = field ? code->members + class->first_member : code_methods(code, class);
    Buffer descriptor = {0};
    for (uint32_t i = 0; !found && i < (field ? class->field_count : class->method_count); i++) {
        if (!text_equal(code_selector_name(code, members[i].selector), wording->member)) continue;
        descriptor.count = 0;
        code_write_descriptor(code, members[i].selector, &descriptor);
        found = !wording->descriptor || text_starts(buffer_text(&descriptor), wording->descriptor);
    }
    buffer_free(&descriptor);
    return found;
}

/* The node that lacks the member while a rival of it has it: the class itself, or a supertype. */
static Verdict member_is_absent(Lookup *lookup, uint32_t node, const Ids *supertypes, const char *member) {
    Arena *arena = lookup->arena;
    VEC_EACH (type, supertypes) {
        Ids rivals = rivals_of(lookup, *type);
        VEC_EACH (rival, &rivals) {
            if (!declares(lookup, *rival)) continue;
            const char *winner = source_of(lookup, *type), *hidden = source_of(lookup, *rival);
            return blame(lookup, *type,
                         arena_printf(arena,
                                      "The class loads from %s, whose copy lacks %s, and that hides the copy in %s, "
                                      "which has it. Exclude %s, or make %s load first.",
                                      winner, member, hidden, winner, hidden));
        }
    }
    return blame(lookup, node,
                 arena_printf(arena,
                              "The class loads from %s, and no copy among these jars has %s: the caller was built "
                              "against another version of it.",
                              source_of(lookup, node), member));
}

static Verdict look_up_member(Lookup *lookup) {
    const Wording *wording = lookup->wording;
    Arena *arena = lookup->arena;
    uint32_t node = find(lookup, wording->owner);
    if (node == NONE) return not_held(lookup, wording->owner);
    if (world_node(lookup->world, node)->stand_in) return cannot(lookup, "the class is the JDK's, and no JDK was read");
    const char *member = arena_printf(arena, "%s.%s", wording->owner, wording->member);
    Ids alone = {&node, 1, 1};
    bool inherits = world_loads(lookup->world, node) && !text_equal(wording->member, "<init>");
    const Ids *supertypes = inherits ? hierarchy_supertypes(&lookup->hierarchy, node) : &alone;
    VEC_EACH (type, supertypes) {
        if (!declares(lookup, *type)) continue;
        const char *why = arena_printf(arena, "%s loads from %s, which has it", member, source_of(lookup, *type));
        Ids rivals = rivals_of(lookup, *type);
        VEC_EACH (rival, &rivals)
            if (!declares(lookup, *rival))
                return cannot(lookup,
                              arena_printf(arena, "%s. The copy in %s lacks it, but does not load in this order", why,
                                           source_of(lookup, *rival)));
        return cannot(lookup, why);
    }
    return member_is_absent(lookup, node, supertypes, member);
}

/* Whether one of the class's methods returns this text, as a provider returns its identifier. */
static bool returns_text(const JarCode *code, const CodeClass *class, const char *text) {
    for (uint32_t i = 0; i < class->use_count; i++) {
        Reference use = code_use(code, class->first_use + i);
        if (use.kind == REF_RETURNED_TEXT && text_equal(code->text + use.owner, text)) return true;
    }
    return false;
}

/* The provider that the jar lists and that the error asks for, or NULL. Loads the jar's code if it must. */
static const char *provider_in(const Lookup *lookup, Jar *jar) {
    const Wording *wording = lookup->wording;
    const char *other_engine = strstr(wording->text, "data source") ? "org.apache.flink." : "org.apache.spark.";
    VEC_EACH (service, &jar->facts.services) {
        if (!wording->identifier && service->providers.count && text_equal(service->interface, wording->owner))
            return service->providers.items[0];
        bool has_identifiers =
            factories_are_created_together(service->interface) || strstr(service->interface, ".FileSystem");
        if (!wording->identifier || !has_identifiers || text_starts(service->interface, other_engine)) continue;
        if (!jar->code) library_load(lookup->workspace->library, &(Jars){&jar, 1, 1}, LOAD_CODE);
        const JarCode *code = jar->code;
        for (const CodeClass *class = code->classes; class < code->classes + code->counts[SECTION_CLASSES]; class ++) {
            if (!returns_text(code, class, wording->identifier)) continue;
            const char *name = code_dotted_name(lookup->arena, code, class->type);
            if (strings_contain(&service->providers, name)) return name;
        }
    }
    return NULL;
}

/* A sentence on where the repositories have the class or provider that the error asks for. */
static const char *search_repositories(const Lookup *lookup) {
    const Inputs *inputs = &lookup->workspace->inputs;
    bool wants_class = lookup->wording->symptom == SYMPTOM_NO_CLASS;
    Strings paths = {0};
    VEC_EACH (repository, &inputs->repositories) {
        library_load(lookup->workspace->library, &repository->jars, LOAD_LISTING);
        for (size_t i = 0; i < repository->jars.count && paths.count < JARS_NAMED_MAX; i++) {
            Jar *jar = repository->jars.items[i];
            if (wants_class ? listing_find(&jar->listing, lookup->wording->owner) != NULL
                            : provider_in(lookup, jar) != NULL)
                VEC_PUSH(lookup->arena, &paths, jar->path);
        }
    }
    if (paths.count) return arena_printf(lookup->arena, "It is in %s", strings_join(lookup->arena, &paths, ", "));
    return inputs->repositories.count ? "The repositories given do not have it either"
                                      : "Give a repository such as ~/.m2 to have it searched";
}

static const Verdict no_hadoop = {
    "It comes with Hadoop, which is not among these jars. Start the engine with "
    "HADOOP_CLASSPATH=$(hadoop classpath) set on every node; if it was set, give that as --hadoop-classpath.",
    .possible = true};

static Verdict look_up_class(const Lookup *lookup) {
    Arena *arena = lookup->arena;
    const char *class_name = lookup->wording->owner;
    uint32_t node = find_in(lookup->world, lookup->loader, class_name), elsewhere = find(lookup, class_name);
    if (node != NONE)
        return cannot(lookup, arena_printf(arena, "%s loads from %s", class_name, source_of(lookup, node)));
    if (elsewhere != NONE) {
        const Loader *loaders = lookup->world->deployment->loaders.items;
        return blame(lookup, elsewhere,
                     arena_printf(arena, "%s is only in %s, in the loader '%s', which the loader '%s' cannot see.",
                                  class_name, source_of(lookup, elsewhere),
                                  loaders[world_placement(lookup->world, elsewhere)->loader].name,
                                  loaders[lookup->loader].name));
    }
    if (lookup->world->deployment->hadoop_unknown && library_is_hadoop(class_name)) return no_hadoop;
    const char *holders = search_repositories(lookup);
    if (lookup->error->caller && lookup->caller == NONE)
        return cannot(lookup, arena_printf(arena, "none of them holds %s or refers to it. %s", class_name, holders));
    return (Verdict){arena_printf(arena,
                                  "None of these jars holds %s or links to it: a setting, reflection or a jar that was "
                                  "not given asked for it. Add the jar that holds it. %s.",
                                  class_name, holders),
                     .possible = true};
}

/* A second loader's own class of that name, or NONE. */
static uint32_t twin_of(const Lookup *lookup, uint32_t node, const char *class_name) {
    for (uint32_t loader = 0; loader < lookup->world->deployment->loaders.count; loader++) {
        uint32_t twin = find_in(lookup->world, loader, class_name);
        if (twin != NONE && twin != node) return twin;
    }
    return NONE;
}

static Verdict look_up_split(const Lookup *lookup, const char *class_name) {
    const World *world = lookup->world;
    uint32_t node = find(lookup, class_name), twin = node == NONE ? NONE : twin_of(lookup, node, class_name);
    if (node == NONE) return not_held(lookup, class_name);
    if (twin == NONE)
        return cannot(lookup, arena_printf(lookup->arena,
                                           "it takes two loaders that each load %s, and here only one does, from %s",
                                           class_name, source_of(lookup, node)));
    bool node_is_child = world_placement(world, node)->loader > world_placement(world, twin)->loader;
    uint32_t child = node_is_child ? node : twin, parent = node_is_child ? twin : node;
    return blame(lookup, child,
                 arena_printf(lookup->arena,
                              "Two loaders each load %s, one from %s and one from %s. Take it out of %s, or load its "
                              "package parent-first.",
                              class_name, source_of(lookup, child), source_of(lookup, parent),
                              source_of(lookup, child)));
}

/* The first copy of the class that is hidden and has another API, or NONE. */
static uint32_t differing_rival(const Lookup *lookup, uint32_t node) {
    Ids rivals = rivals_of(lookup, node);
    VEC_EACH (rival, &rivals)
        if (world_node(lookup->world, *rival)->class->api_hash != world_node(lookup->world, node)->class->api_hash)
            return *rival;
    return NONE;
}

static Verdict blame_for_hiding(const Lookup *lookup, const char *class_name, uint32_t node, uint32_t rival) {
    return blame(lookup, node,
                 arena_printf(lookup->arena,
                              "%s loads from %s, which hides a different copy in %s; that is the likely cause.",
                              class_name, source_of(lookup, node), source_of(lookup, rival)));
}

static Verdict look_up_cast(Lookup *lookup) {
    Arena *arena = lookup->arena;
    const char *from_name = lookup->wording->other, *to_name = lookup->wording->owner;
    if (!from_name || text_equal(from_name, to_name)) return look_up_split(lookup, to_name);
    uint32_t from = find(lookup, from_name), to = find(lookup, to_name);
    if (from == NONE || to == NONE) return not_held(lookup, from == NONE ? from_name : to_name);
    bool is_subtype = world_loads(lookup->world, from) && world_loads(lookup->world, to) &&
                      hierarchy_is_subtype(&lookup->hierarchy, from, to);
    if (is_subtype || twin_of(lookup, to, to_name) != NONE) return look_up_split(lookup, to_name);
    uint32_t rival = differing_rival(lookup, from);
    if (rival != NONE) return blame_for_hiding(lookup, from_name, from, rival);
    const char *from_slashed = world_name(lookup->world, from), *to_slashed = world_name(lookup->world, to);
    size_t from_moved = library_relocation_length(from_slashed), to_moved = library_relocation_length(to_slashed);
    if (from_moved != to_moved &&
        text_equal(library_title(arena, from_slashed + from_moved), library_title(arena, to_slashed + to_moved)))
        return blame(lookup, from_moved ? from : to,
                     arena_printf(arena, "%s has a relocated %s, whose classes meet the same library's from %s.",
                                  source_of(lookup, from_moved ? from : to),
                                  library_title(arena, to_slashed + to_moved),
                                  source_of(lookup, from_moved ? to : from)));
    return (Verdict){.answer = arena_printf(arena,
                                            "These jars cannot produce it by clashing: %s, from %s, is simply no %s. "
                                            "Look at the code or the data that made the cast.",
                                            from_name, source_of(lookup, from), to_name)};
}

static Verdict look_up_version(const Lookup *lookup) {
    const char *class_name = lookup->wording->owner;
    uint32_t node = find(lookup, class_name);
    if (node == NONE) return not_held(lookup, class_name);
    /* The log's own JVM counts, whichever JDK the scan was given. */
    const char *stated = strstr(lookup->wording->text, "versions up to ");
    unsigned long limit =
        stated ? strtoul(stated + strlen("versions up to "), NULL, 10) : 8 + CLASS_VERSION_OVER_RELEASE;
    int version = world_node(lookup->world, node)->class->version;
    const char *needs = arena_printf(lookup->arena, "%s, from %s, is built for Java %d", class_name,
                                     source_of(lookup, node), version - CLASS_VERSION_OVER_RELEASE);
    if ((unsigned long)version <= limit) return cannot(lookup, needs);
    return blame(lookup, node,
                 arena_printf(lookup->arena,
                              "%s, and the JVM that wrote the log is older. Run on a newer one, or give that JVM's "
                              "home as --jdk to see all that it refuses.",
                              needs));
}

static Verdict look_up_provider(const Lookup *lookup) {
    const Wording *wording = lookup->wording;
    Arena *arena = lookup->arena;
    const char *what = wording->identifier ? arena_printf(arena, "'%s'", wording->identifier) : wording->owner;
    if (wording->symptom == SYMPTOM_MANY_PROVIDERS)
        return cannot(lookup, arena_printf(arena, "no two of their providers share the identifier %s", what));
    VEC_EACH (placement, &lookup->world->placements) {
        const char *provider = placement->slot ? provider_in(lookup, placement->unit->jar) : NULL;
        if (provider && world_loads(lookup->world, find_in(lookup->world, placement->loader, provider)))
            return cannot(lookup,
                          arena_printf(arena, "%s provides %s, with %s", placement->unit->jar->name, what, provider));
    }
    if (lookup->world->deployment->hadoop_unknown && text_equal(wording->identifier, "hdfs")) return no_hadoop;
    return (Verdict){
        arena_printf(arena,
                     "No service file in these jars provides %s. Add the connector or bundle that does, on "
                     "every node, or give the job's jar too if it should bring one. %s.",
                     what, search_repositories(lookup)),
        .possible = true};
}

/* For an error that says which classes were involved, but not how. */
static Verdict look_up_classes(const Lookup *lookup) {
    const Wording *wording = lookup->wording;
    const char *names[] = {wording->owner, wording->other}, *absent = NULL,
               *why = "none of their references fails in that way";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint32_t node = find(lookup, names[i]), rival = node == NONE ? NONE : differing_rival(lookup, node);
        if (node == NONE && !absent) absent = names[i];
        if (node == NONE) continue;
        /* Where both ends were linked and found sound, a hidden copy is not to blame. */
        bool was_linked = wording->symptom != SYMPTOM_SERIAL_FORM && (lookup->caller != NONE || !lookup->error->caller);
        if (rival != NONE && !was_linked) return blame_for_hiding(lookup, names[i], node, rival);
        why = arena_printf(lookup->arena, "%s loads from %s, and nothing here fails on it in that way", names[i],
                           source_of(lookup, node));
    }
    return absent && wording->symptom != SYMPTOM_SECURITY ? not_held(lookup, absent) : cannot(lookup, why);
}

static Verdict look_up(Lookup *lookup) {
    const Wording *wording = lookup->wording;
    switch (wording->symptom) {
    case SYMPTOM_NO_MEMBER: return wording->owner ? look_up_member(lookup) : look_up_classes(lookup);
    case SYMPTOM_NO_CLASS: return look_up_class(lookup);
    case SYMPTOM_TOO_NEW: return look_up_version(lookup);
    case SYMPTOM_CAST: return look_up_cast(lookup);
    case SYMPTOM_LOADERS: return wording->owner ? look_up_split(lookup, wording->owner) : look_up_classes(lookup);
    case SYMPTOM_NO_PROVIDER:
    case SYMPTOM_MANY_PROVIDERS: return look_up_provider(lookup);
    case SYMPTOM_NATIVE:
        return (Verdict){.answer = "A native library is missing or does not fit this machine. jarclash reads classes "
                                   "only; check java.library.path and the platform that the library was built for."};
    case SYMPTOM_NOT_INITIALIZED:
        return (Verdict){.answer = arena_printf(lookup->arena,
                                                "The static initializer of %s threw earlier, and these jars cannot "
                                                "produce a linkage error there. To settle it, give the log from the "
                                                "process's start, which has the first error.",
                                                wording->owner)};
    default: return look_up_classes(lookup);
    }
}

Verdict explain_lookup(Arena *arena, Workspace *workspace, const World *world, const LogError *error) {
    uint32_t loader = deployment_job_loader(world->deployment), caller = find_anywhere(world, loader, error->caller);
    /* A reference resolves through its class's own loader; reflection usually goes through the job's. */
    bool linked = error->wording.type && text_ends(error->wording.type, "Error");
    if (linked && caller != NONE && world_jar(world, caller)) loader = world_placement(world, caller)->loader;
    Lookup lookup = {arena, workspace, world, {.world = world}, error, &error->wording, caller, loader};
    Verdict verdict = look_up(&lookup);
    hierarchy_free(&lookup.hierarchy);
    return verdict;
}
