#include "checks/providers.h"

#include "base/text.h"
#include "checks/factories.h"
#include "checks/parties.h"
#include "model/libraries.h"

typedef enum {
    PROVIDER_SOUND,
    PROVIDER_ABSENT,
    PROVIDER_UNLOADABLE,
    PROVIDER_FAILS_TO_START,
    PROVIDER_NOT_CONSTRUCTIBLE,
    PROVIDER_OF_ANOTHER_TYPE
} ProviderFault;

typedef struct {
    const Diagnosis *diagnosis;
    Hierarchy hierarchy;
    Report *report;
    Finding by_severity[SEVERITY_ERROR + 1]; /* of the jar in hand */
} Inspection;

/* A class that is missing for the verifier, or for every run of the static initializer or the plain constructor. */
static const Failure *failure_to_start(const World *world, uint32_t node) {
    const Placement *placement = world_placement(world, node);
    uint32_t initializer = hierarchy_declared(world, node, false, code_selector_key("<clinit>", "()V")).member;
    uint32_t constructor = hierarchy_declared(world, node, false, code_selector_key("<init>", "()V")).member;
    VEC_EACH (failure, &placement->failures) {
        if (failure->caller != node) continue;
        if (failure->kind == FAILURE_VERIFY_NO_CLASS) return failure;
        bool always = failure->kind <= FAILURE_NEEDS_UNLOADABLE &&
                      !(failure->use & (USE_CONDITIONAL | USE_CATCHES_CLASS | USE_CATCHES_ALL));
        if (always && (failure->method == initializer || failure->method == constructor)) return failure;
    }
    return NULL;
}

static bool is_constructible(const World *world, uint32_t node) {
    Found constructor = hierarchy_declared(world, node, false, code_selector_key("<init>", "()V"));
    return (world_node(world, node)->class->flags & (ACC_PUBLIC | ACC_ABSTRACT)) == ACC_PUBLIC &&
           constructor.node != NONE && found_member(world, constructor)->flags & ACC_PUBLIC;
}

/* Reasons not to load other than a missing class have causes of their own, and are reported there. */
static ProviderFault fault_of(Inspection *inspection, uint32_t interface, uint32_t node, const char **missing) {
    const World *world = inspection->hierarchy.world;
    Arena *arena = &inspection->report->arena;
    if (node == NONE) return PROVIDER_ABSENT;
    if (!world_jar(world, node)) return PROVIDER_SOUND;
    if (world_node(world, node)->fault) {
        *missing = load_reason(arena, world, node);
        return world_node(world, node)->fault == LOAD_NO_SUPERTYPE ? PROVIDER_UNLOADABLE : PROVIDER_SOUND;
    }
    if (!world_node(world, node)->incomplete && !hierarchy_is_subtype(&inspection->hierarchy, node, interface))
        return PROVIDER_OF_ANOTHER_TYPE;
    const Failure *failure = failure_to_start(world, node);
    if (!failure) return is_constructible(world, node) ? PROVIDER_SOUND : PROVIDER_NOT_CONSTRUCTIBLE;
    *missing = failure_symbol(arena, world, failure);
    return PROVIDER_FAILS_TO_START;
}

static bool skips_unloadable(const Deployment *deployment, const char *interface) {
    return text_starts(interface, "org.apache.flink.") &&
           (!deployment->engine_version || text_compare_versions(deployment->engine_version, "1.15") >= 0);
}

static Severity severity_for(const Inspection *inspection, const char *interface, uint32_t interface_node,
                             const char *provider, ProviderFault fault) {
    const Deployment *deployment = inspection->hierarchy.world->deployment;
    if (factories_are_created_together(interface)) {
        bool skipped = fault == PROVIDER_UNLOADABLE && skips_unloadable(deployment, interface);
        return skipped && !text_starts(provider, "org.apache.hudi.table.HoodieTableFactory") ? SEVERITY_WARNING
                                                                                             : SEVERITY_ERROR;
    }
    const Reach *reach = inspection->diagnosis->reach;
    unsigned doubt = reach ? reach_service(reach, interface_node) : DOUBT_UNREACHED;
    if (doubt == DOUBT_CERTAIN) return SEVERITY_ERROR;
    /* Libraries list optional providers, and some of another type, and skip them with lookups of their own. */
    bool may_be_optional = fault == PROVIDER_FAILS_TO_START || fault == PROVIDER_OF_ANOTHER_TYPE;
    return doubt < DOUBT_GUARDED && (!may_be_optional || deployment->engine == ENGINE_NONE) ? SEVERITY_WARNING
                                                                                            : SEVERITY_NOTE;
}

static const char *fault_in_words(Arena *arena, ProviderFault fault, const char *missing) {
    if (fault == PROVIDER_ABSENT) return "no jar holds";
    if (fault == PROVIDER_OF_ANOTHER_TYPE) return "is not a subtype of the service that its loader has";
    if (fault == PROVIDER_NOT_CONSTRUCTIBLE)
        return "is abstract, is not public, or has no public no-argument constructor";
    return arena_printf(arena, "cannot %s without %s", fault == PROVIDER_UNLOADABLE ? "load" : "be created", missing);
}

static void inspect(Inspection *inspection, const Placement *placement, const ServiceFile *file, const char *provider) {
    const World *world = inspection->hierarchy.world;
    Arena *arena = &inspection->report->arena;
    uint32_t loader = placement->loader == 0 && factories_are_created_together(file->interface)
                          ? deployment_job_loader(world->deployment)
                          : placement->loader;
    uint32_t interface = world_find(world, loader, catalog_name(world->catalog, file->interface));
    if (!world_loads(world, interface)) return;
    const char *missing = NULL;
    ProviderFault fault =
        fault_of(inspection, interface, world_find(world, loader, catalog_name(world->catalog, provider)), &missing);
    if (fault == PROVIDER_SOUND || (missing && world->deployment->hadoop_unknown && library_is_hadoop(missing))) return;

    Finding *finding = &inspection->by_severity[severity_for(inspection, file->interface, interface, provider, fault)];
    /* Jersey, HBase and others read service files themselves, and pass their providers arguments. */
    if (fault == PROVIDER_NOT_CONSTRUCTIBLE && finding->severity != SEVERITY_ERROR) return;
    const char *words = fault_in_words(arena, fault, missing);
    if (!finding->message)
        finding->message =
            arena_printf(arena, "%s lists the provider %s, which %s", placement->slot->jar->name, provider, words);
    VEC_PUSH(arena, &finding->classes, arena_string(arena, provider));
    VEC_PUSH(arena, &finding->details,
             arena_printf(arena, "META-INF/services/%s lists %s, which %s.", file->interface, provider, words));
    VEC_PUSH(arena, &finding->failures,
             (ReportedFailure){.kind = "ServiceConfigurationError",
                               .caller = arena_string(arena, file->interface),
                               .symbol = arena_string(arena, provider),
                               .reachable = finding->severity > SEVERITY_NOTE});
}

static void inspect_jar(Inspection *inspection, const Placement *placement) {
    Report *report = inspection->report;
    const Deployment *deployment = inspection->hierarchy.world->deployment;
    const Jar *jar = placement->slot->jar;
    for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++)
        inspection->by_severity[severity] = finding_about(report, deployment, RULE_BROKEN_PROVIDER, severity);
    VEC_EACH (file, &jar->facts.services)
        VEC_EACH (provider, &file->providers) inspect(inspection, placement, file, *provider);
    for (Finding *finding = inspection->by_severity; finding <= &inspection->by_severity[SEVERITY_ERROR]; finding++) {
        if (!finding->message) continue;
        party_add(&report->arena, finding, deployment, jar, PART_HOLDS);
        strings_sort_unique(&finding->classes);
        finding_identify(&report->arena, finding, jar);
        VEC_PUSH(&report->arena, &report->findings, *finding);
    }
}

void providers_check(const Diagnosis *diagnosis, Report *report) {
    Inspection inspection = {.diagnosis = diagnosis, .hierarchy.world = diagnosis->world, .report = report};
    VEC_EACH (placement, &diagnosis->world->placements)
        if (placement->slot && placement->slot->jar->facts.services.count) inspect_jar(&inspection, placement);
    hierarchy_free(&inspection.hierarchy);
}
