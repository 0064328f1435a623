#include "checks/factories.h"

#include "base/text.h"
#include "checks/parties.h"
#include "link/entries.h"
#include "link/references.h"

#include <strings.h>

enum { MOST_DELEGATIONS = 4 };

typedef struct {
    const char *interface, *identifier_method, *noun, *clash_error;
    bool is_spark;
} Registry;

static const Registry registries[] = {
    {"org.apache.flink.table.factories.Factory", "factoryIdentifier", "factory", "Multiple factories for identifier",
     false},
    {"org.apache.spark.sql.sources.DataSourceRegister", "shortName", "data source", "Multiple sources found", true},
};

typedef struct {
    uint32_t node;
    const char *identifier;
    Ids roles; /* the most specific interfaces under the registry's that it implements */
    bool reported;
} Factory;

typedef struct {
    Arena scratch;
    Hierarchy hierarchy;
    Report *report;
    const Registry *registry;
    uint32_t loader, interface;
    uint64_t identifier_key;
    VEC(Factory) listed;
    Map listed_names;
} Lookup;

bool factories_are_created_together(const char *interface) {
    for (size_t i = 0; i < COUNT_OF(registries); i++)
        if (text_equal(interface, registries[i].interface)) return true;
    return false;
}

/* Follows methods that only pass on another's result, as bridges and Scala's accessors do. Gives the constant at the
 * end, or NULL if it is computed; `method` becomes the last one followed. */
static const char *returned_text(const World *world, Found *method) {
    for (int delegations = 0; method->node != NONE && delegations < MOST_DELEGATIONS; delegations++) {
        const Placement *placement = world_placement(world, method->node);
        const Member *member = found_member(world, *method);
        if (member->use_count == 0 || member->use_count > 2) return NULL;
        uint32_t use = member->first_use + member->use_count - 1;
        Reference last = code_use(placement->code, use);
        if (last.kind == REF_RETURNED_TEXT) return placement->code->text + last.owner;
        Target target = placement->targets[placement->code->uses[use] & USE_INDEX_MASK];
        if (reference_is_field(last) || !target_resolves(target) || target.member == NO_MEMBER) return NULL;
        *method = (Found){target.node, target.member};
    }
    return NULL;
}

/* Flink first keeps the factories of the interface it wants, and never asks for one that others extend. */
static Ids roles_of(Lookup *lookup, uint32_t node) {
    Ids all = {0}, roles = {0};
    const Ids *supertypes = hierarchy_supertypes(&lookup->hierarchy, node);
    VEC_EACH (each, supertypes)
        if (node_is_interface(lookup->hierarchy.world, *each)) VEC_PUSH(&lookup->scratch, &all, *each);
    VEC_EACH (role, &all) {
        bool specific = hierarchy_is_subtype(&lookup->hierarchy, *role, lookup->interface);
        VEC_EACH (other, &all) specific &= other == role || !hierarchy_is_subtype(&lookup->hierarchy, *other, *role);
        if (specific) VEC_PUSH(&lookup->scratch, &roles, *role);
    }
    return roles;
}

static bool share_a_role(const Ids *a, const Ids *b) {
    VEC_EACH (role, a)
        if (ids_contain(b, *role)) return true;
    return false;
}

static bool read_factory(Lookup *lookup, uint32_t node, Factory *factory);

/* Flink's planner loader lists stand-ins, each answering for the factory of its role in the planner's own loader. */
static const char *identifier_in_component(Lookup *lookup, const Ids *roles) {
    const World *world = lookup->hierarchy.world;
    VEC_EACH (placement, &world->placements) {
        if (!placement->slot || world->deployment->loaders.items[placement->loader].kind != LOADER_COMPONENT) continue;
        const ServiceFile *file = jar_service(placement->slot->jar, lookup->registry->interface);
        if (!file) continue;
        VEC_EACH (provider, &file->providers) {
            uint32_t node = world_find(world, placement->loader, catalog_name(world->catalog, *provider));
            Factory inner;
            if (node != NONE && world_placement(world, node) == placement && read_factory(lookup, node, &inner) &&
                share_a_role(roles, &inner.roles))
                return inner.identifier;
        }
    }
    return NULL;
}

static bool read_factory(Lookup *lookup, uint32_t node, Factory *factory) {
    const World *world = lookup->hierarchy.world;
    if (!world_loads(world, node) || !hierarchy_is_subtype(&lookup->hierarchy, node, lookup->interface)) return false;
    Found method = hierarchy_select(&lookup->hierarchy, node, lookup->identifier_key);
    *factory = (Factory){.node = node, .identifier = returned_text(world, &method), .roles = roles_of(lookup, node)};
    bool asks_another_factory = !factory->identifier && method.node == lookup->interface;
    if (asks_another_factory && world_placement(world, node)->loader == 0)
        factory->identifier = identifier_in_component(lookup, &factory->roles);
    return factory->identifier != NULL;
}

static void read_listed(Lookup *lookup) {
    const World *world = lookup->hierarchy.world;
    VEC_EACH (placement, &world->placements) {
        bool visible = placement->slot && (placement->loader == 0 || placement->loader == lookup->loader);
        const ServiceFile *file = visible ? jar_service(placement->slot->jar, lookup->registry->interface) : NULL;
        if (!file) continue;
        VEC_EACH (provider, &file->providers) {
            uint32_t name = catalog_name(world->catalog, *provider);
            Factory factory;
            if (map_add(&lookup->listed_names, name) &&
                read_factory(lookup, world_find(world, lookup->loader, name), &factory))
                VEC_PUSH(&lookup->scratch, &lookup->listed, factory);
        }
    }
}

static bool compete(const Lookup *lookup, const Factory *a, const Factory *b) {
    if (lookup->registry->is_spark) return strcasecmp(a->identifier, b->identifier) == 0;
    return text_equal(a->identifier, b->identifier) && share_a_role(&a->roles, &b->roles);
}

/* The same jars often clash over several identifiers, which is one cause. */
static Finding *finding_for(Lookup *lookup, Finding *fresh, const Jars *jars, size_t first_finding) {
    Report *report = lookup->report;
    Strings keys = {0};
    VEC_EACH (jar, jars) VEC_PUSH(&lookup->scratch, &keys, finding_jar_key(&lookup->scratch, *jar));
    VEC_PUSH(&lookup->scratch, &keys, severity_name(fresh->severity));
    finding_set_fingerprint(&report->arena, fresh, &keys);
    for (size_t i = first_finding; i < report->findings.count; i++)
        if (text_equal(report->findings.items[i].fingerprint, fresh->fingerprint)) return &report->findings.items[i];
    VEC_EACH (jar, jars) party_add(&report->arena, fresh, lookup->hierarchy.world->deployment, *jar, PART_HOLDS);
    VEC_PUSH(&report->arena, &report->findings, *fresh);
    return VEC_LAST(&report->findings);
}

static void report_clash(Lookup *lookup, Factory *first, size_t first_finding) {
    const World *world = lookup->hierarchy.world;
    Arena *arena = &lookup->report->arena;
    Strings classes = {0};
    Jars jars = {0};
    size_t sparks_own = 0;
    for (Factory *each = first; each < lookup->listed.items + lookup->listed.count; each++) {
        if (each != first && !compete(lookup, first, each)) continue;
        each->reported = true;
        VEC_PUSH(arena, &classes, catalog_dotted(arena, world->catalog, world_node(world, each->node)->name));
        sparks_own += text_starts(*VEC_LAST(&classes), "org.apache.spark");
        if (!jars_contain(&jars, world_jar(world, each->node)))
            VEC_PUSH(&lookup->scratch, &jars, world_jar(world, each->node));
    }
    /* Spark maps a name that its own sources share to one of them before it looks. */
    if (classes.count < 2 || (lookup->registry->is_spark && sparks_own == classes.count)) return;
    /* Spark prefers its own source with a warning, except that Spark 4 refuses a second for XML. */
    bool spark_settles_it = lookup->registry->is_spark && sparks_own == 1 && strcasecmp(first->identifier, "xml") != 0;
    Finding fresh = finding_about(lookup->report, world->deployment, RULE_AMBIGUOUS_PROVIDER,
                                  spark_settles_it ? SEVERITY_WARNING : SEVERITY_ERROR);
    fresh.message = arena_printf(arena, "%s %s more than one %s with the identifier '%s'", jars_in_words(arena, &jars),
                                 jars.count == 1 ? "provides" : "provide", lookup->registry->noun, first->identifier);
    Finding *finding = finding_for(lookup, &fresh, &jars, first_finding);
    VEC_PUSH(arena, &finding->details,
             arena_printf(arena, "%s '%s': %s.", lookup->registry->clash_error, first->identifier,
                          list_in_words(arena, &classes)));
    VEC_EACH (class, &classes) VEC_PUSH(arena, &finding->classes, *class);
    strings_sort_unique(&finding->classes);
}

static bool is_unserved(Lookup *lookup, uint32_t node, Factory *factory) {
    const World *world = lookup->hierarchy.world;
    const Node *record = world_node(world, node);
    if (!world_loads(world, node) || (record->class->flags & (ACC_PUBLIC | ACC_ABSTRACT | ACC_INTERFACE)) != ACC_PUBLIC)
        return false;
    if (hierarchy_overridable(world, node, lookup->identifier_key).node == NONE ||
        map_has(&lookup->listed_names, record->name))
        return false;
    if (hierarchy_declared(world, node, false, code_selector_key("<init>", "()V")).node == NONE ||
        !read_factory(lookup, node, factory))
        return false;
    VEC_EACH (listed, &lookup->listed)
        if (compete(lookup, factory, listed) || hierarchy_extends(world, listed->node, node)) return false;
    return true;
}

/* Engines keep unlisted factories of their own, so theirs matter only where a job has shaded them in. */
static void report_lost(Lookup *lookup, const Placement *placement, size_t first_finding) {
    const World *world = lookup->hierarchy.world;
    Arena *arena = &lookup->report->arena;
    Jar *jar = placement->slot->jar;
    for (uint32_t node = placement->first_node; node < placement_end(placement); node++) {
        Factory factory;
        if (!is_unserved(lookup, node, &factory)) continue;
        const char *name = world_name(world, node);
        bool is_hudi = world_is_hudi(world, node) && text_equal(factory.identifier, "hudi");
        bool engines_own = text_starts(name, "org/apache/flink/") || text_starts(name, "org/apache/spark/");
        Severity severity = engines_own && !placement->slot->is_job ? SEVERITY_NOTE : SEVERITY_WARNING;
        Finding fresh =
            finding_about(lookup->report, world->deployment, RULE_LOST_PROVIDER, is_hudi ? SEVERITY_ERROR : severity);
        fresh.message = arena_printf(arena, "%s holds the %s '%s', but no service file lists it", jar->name,
                                     lookup->registry->noun, factory.identifier);
        Finding *finding = finding_for(lookup, &fresh, &(Jars){&jar, 1, 1}, first_finding);
        VEC_PUSH(arena, &finding->classes, text_swapped(arena, name, '/', '.'));
        VEC_PUSH(arena, &finding->details,
                 arena_printf(arena, "'%s' needs the line %s in META-INF/services/%s.", factory.identifier,
                              *VEC_LAST(&finding->classes), lookup->registry->interface));
        strings_sort_unique(&finding->classes);
    }
}

void factories_check(const World *world, Report *report) {
    for (const Registry *registry = registries; registry < registries + COUNT_OF(registries); registry++) {
        Lookup lookup = {.hierarchy.world = world,
                         .report = report,
                         .registry = registry,
                         .loader = deployment_job_loader(world->deployment),
                         .identifier_key = code_selector_key(registry->identifier_method, "()Ljava/lang/String;")};
        lookup.interface = world_find(world, lookup.loader, catalog_name(world->catalog, registry->interface));
        if (!world_loads(world, lookup.interface)) continue;
        read_listed(&lookup);
        size_t first_finding = report->findings.count;
        VEC_EACH (factory, &lookup.listed)
            if (!factory->reported) report_clash(&lookup, factory, first_finding);
        VEC_EACH (placement, &world->placements)
            if (placement->slot && (placement->loader == 0 || placement->loader == lookup.loader))
                report_lost(&lookup, placement, first_finding);
        hierarchy_free(&lookup.hierarchy);
        map_free(&lookup.listed_names);
        arena_free(&lookup.scratch);
    }
}
