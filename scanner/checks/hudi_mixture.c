/* Hudi jars that cannot share a classpath. Each is compared with the one that the deployment is there for. */
#include "base/text.h"
#include "checks/hudi_jars.h"
#include "checks/hudi_table.h"

/* Two jars, and the classes that both hold. */
typedef struct {
    const Deployment *deployment;
    const HudiSlot *main, *extra;
    Strings classes;
    Grades grades;
    Report *report;
    Arena *arena;
} Pair;

static int standing(Arena *arena, const Deployment *deployment, const HudiSlot *at) {
    const HudiJar *hudi = &at->hudi;
    if (at->is_wrong) return 0;
    if (hudi->kind == HUDI_MODULE) return 1 + (hudi->table_version > 0);
    bool suits =
        hudi->engine_version && text_equal(hudi->engine_version, version_prefix(arena, deployment->engine_version, 2));
    bool for_engine = text_equal(hudi->flavour, "flink") || text_equal(hudi->flavour, "spark");
    return 3 + (hudi->engine != ENGINE_NONE) + for_engine + 3 * suits;
}

/* The one that suits the engine best; of equals the newest, then the first. */
static const HudiSlot *find_main(Arena *arena, const Deployment *deployment, const HudiSlots *slots) {
    const HudiSlot *main = slots->items;
    VEC_EACH (each, slots) {
        int order = standing(arena, deployment, each) - standing(arena, deployment, main);
        if (!order && each->hudi.version && main->hudi.version)
            order = text_compare_versions(each->hudi.version, main->hudi.version);
        if (order > 0) main = each;
    }
    return main;
}

static void compare_classes(Pair *pair) {
    const JarCode *main = pair->main->slot->jar->code, *extra = pair->extra->slot->jar->code;
    if (!main || !extra) return;
    Map positions = {0};
    for (uint32_t i = 0; i < main->counts[SECTION_CLASSES]; i++)
        if (!main->classes[i].release) map_set(&positions, main->types[main->classes[i].type].hash, i);
    for (const CodeClass *class = extra->classes; class < extra->classes + extra->counts[SECTION_CLASSES]; class ++) {
        uint32_t position = class->release ? NONE : map_get(&positions, extra->types[class->type].hash);
        if (position == NONE) continue;
        const CodeClass *twin = &main->classes[position];
        grades_count(&pair->grades, twin->content_hash == class->content_hash, twin->api_hash == class->api_hash);
        VEC_PUSH(pair->arena, &pair->classes, code_dotted_name(pair->arena, extra, class->type));
    }
    map_free(&positions);
    strings_sort_unique(&pair->classes);
}

static bool is_by_chance(const Pair *pair) {
    return pair->main->loader == pair->extra->loader && pair->main->slot->order == ORDER_DIRECTORY &&
           slots_ordered_together(pair->main->slot, pair->extra->slot);
}

/* Hudi's jars are listed in the order that the job asks them. */
static bool extra_comes_first(const Pair *pair) {
    return pair->extra < pair->main;
}

/* A job that brings a whole Hudi and loads it first hardly sees the other. */
static bool is_apart(const Pair *pair) {
    const HudiSlot *first = extra_comes_first(pair) ? pair->extra : pair->main;
    return pair->main->loader != pair->extra->loader && first->loader->kind == LOADER_USER &&
           first->hudi.kind != HUDI_MODULE;
}

static void add_finding(const Pair *pair, Severity severity, const char *message, const char *reason) {
    Finding finding = {.rule = RULE_MIXED_HUDI,
                       .severity = is_apart(pair) ? SEVERITY_WARNING : severity,
                       .message = message,
                       .deployment = pair->deployment->name,
                       .classes = pair->classes,
                       .grades = pair->grades,
                       .weight = pair->grades.different_api};
    bool overlaps = pair->classes.count, extra_wins = extra_comes_first(pair);
    JarPart extra_part = extra_wins ? PART_LOADS : PART_HIDDEN, main_part = extra_wins ? PART_HIDDEN : PART_LOADS;
    hudi_add_party(pair->report, &finding, pair->extra, overlaps ? extra_part : PART_HOLDS);
    hudi_add_party(pair->report, &finding, pair->main, overlaps ? main_part : PART_HOLDS);
    if (overlaps) finding.winner = finding.parties.items[!extra_wins].jar;
    finding.unstable = overlaps && is_by_chance(pair);
    if (reason) HUDI_DETAIL(pair->report, &finding, "%s", reason);
    hudi_report(pair->report, &finding, pair->extra->slot->jar, pair->main->slot->jar);
}

static void check_pair(Pair *pair) {
    Arena *arena = pair->arena;
    const HudiJar *main = &pair->main->hudi, *extra = &pair->extra->hudi;
    const char *main_name = pair->main->slot->jar->name, *extra_name = pair->extra->slot->jar->name;
    const char *main_version = version_prefix(arena, main->version, 3),
               *extra_version = version_prefix(arena, extra->version, 3);
    compare_classes(pair);
    bool harms = pair->grades.different_api && (extra_comes_first(pair) || is_by_chance(pair));
    const HudiPairing *pairing = hudi_pairing(extra->flavour, main->flavour);
    if (main_version && extra_version && !text_equal(main_version, extra_version)) {
        const char *message = arena_printf(arena, "%s is Hudi %s, but %s is Hudi %s", extra_name, extra->version,
                                           main_name, main->version);
        add_finding(pair, SEVERITY_ERROR, message, NULL);
    } else if (extra->kind == HUDI_MODULE && main->kind != HUDI_MODULE && pair->grades.different_api) {
        const char *message =
            arena_printf(arena, "the thin module %s %s %s", extra_name,
                         harms ? "hides its shaded copy in" : "lies behind its shaded copy in", main_name);
        add_finding(pair, harms ? SEVERITY_ERROR : SEVERITY_WARNING, message,
                    "A bundle relocates libraries that Hudi's classes take as arguments, so the two copies do not fit "
                    "each other's callers.");
    } else if (pairing) {
        bool other_target =
            text_equal(extra->flavour, main->flavour) && !text_equal(extra->engine_version, main->engine_version);
        const char *message = arena_printf(arena, "%s does not belong beside %s", extra_name, main_name);
        add_finding(pair, harms || other_target ? pairing->severity : SEVERITY_WARNING, message, pairing->reason);
    }
}

void hudi_check_mixture(const Deployment *deployment, const HudiSlots *slots, Report *report) {
    if (slots->count < 2) return;
    const HudiSlot *main = find_main(&report->arena, deployment, slots);
    VEC_EACH (extra, slots) {
        if (extra == main || extra->is_wrong || extra->slot->jar->facts.digest == main->slot->jar->facts.digest)
            continue;
        check_pair(
            &(Pair){.deployment = deployment, .main = main, .extra = extra, .report = report, .arena = &report->arena});
    }
}
