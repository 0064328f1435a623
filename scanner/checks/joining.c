#include "checks/joining.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "checks/evidence.h"
#include "checks/latent.h"
#include "checks/parties.h"
#include "checks/severity.h"
#include "checks/suspects.h"
#include "model/libraries.h"

/* Each costs a parse and a link, and a repository holds hundreds that overlap. */
enum { MOST_JARS_TRIED = 16, MOST_VERSIONS_TRIED = 3 };

/* What one of the deployment's jars would lose of one library, to whichever of the joiners. */
typedef struct {
    Finding finding;
    const Jar *victim;
    const char *library;
    Strings artifacts;
    bool unexpected;
} Threat;

typedef struct {
    const Diagnosis *base;
    Report *report;
    Map known_failures, threat_of_key, reported;
    VEC(Threat) threats;
} Joining;

static Threat *threat_for(Joining *joining, const Symptom *symptom) {
    Arena *arena = &joining->report->arena;
    const World *world = symptom->diagnosis->world;
    const char *contested = world->catalog->names.items[symptom->cause.name].text,
               *library = library_title(arena, contested);
    uint32_t position = map_intern(&joining->threat_of_key, hash_mix(symptom->cause.other->id, hash_text(library)),
                                   (uint32_t)joining->threats.count);
    if (position == joining->threats.count) {
        Threat threat = {finding_about(joining->report, world->deployment, RULE_LATENT_CLASH, SEVERITY_WARNING),
                         symptom->cause.other,
                         library,
                         {0},
                         false};
        party_name_library(arena, party_add(arena, &threat.finding, world->deployment, threat.victim, PART_HIDDEN),
                           threat.victim, contested);
        VEC_PUSH(NULL, &joining->threats, threat);
    }
    return &joining->threats.items[position];
}

static void record(Joining *joining, const Suspect *suspect, const Symptom *symptom) {
    Arena *arena = &joining->report->arena;
    const World *world = symptom->diagnosis->world;
    Threat *threat = threat_for(joining, symptom);
    Finding *finding = &threat->finding;
    threat->unexpected |= suspect->unexpected > 0;
    party_name_library(arena, party_add(arena, finding, world->deployment, suspect->jar, PART_HOLDS), suspect->jar,
                       world->catalog->names.items[symptom->cause.name].text);
    const char *artifact = suspect->jar->coordinates.artifact;
    if (!strings_contain(&threat->artifacts, artifact)) VEC_PUSH(arena, &threat->artifacts, artifact);
    if (!map_add(&joining->reported, hash_mix(symptom->key, (uint64_t)(threat - joining->threats.items)))) return;
    if (finding->failures.count == 0) finding->call_path = reach_path(arena, joining->base->reach, symptom->failure);
    VEC_PUSH(arena, &finding->failures, evidence_failure(arena, symptom));
}

static int surer_first(const void *first, const void *second) {
    const Symptom *a = first, *b = second;
    int order = COMPARE(a->failure->kind != FAILURE_NO_METHOD, b->failure->kind != FAILURE_NO_METHOD);
    if (!order) order = COMPARE(a->doubt, b->doubt);
    return order ? order : COMPARE(a->key, b->key);
}

/* An inner class runs for its outer one, which the joiner's copy would then be. */
static bool outer_class_is_from(const World *world, uint32_t node, const Jar *jar) {
    const char *name = world_name(world, node);
    uint32_t outer = world_find(world, 0, map_get(&world->catalog->name_ids, hash_bytes(name, strcspn(name, "$"))));
    return outer != NONE && world_jar(world, outer) == jar;
}

/* The failures that the joiner brings to code which runs today, so the deployment's own reach serves. */
static Symptoms new_symptoms(Joining *joining, const Diagnosis *joined, const Jar *joiner) {
    const World *world = joined->world;
    Symptoms symptoms = {0};
    Blamer blamer = {.hierarchy.world = world};
    VEC_EACH (placement, &world->placements) {
        if (placement->shares_results || placement->unit->jar == joiner) continue;
        VEC_EACH (failure, &placement->failures) {
            if (failure_is_of_instances(failure) || !world_node(joining->base->world, failure->caller)->defined)
                continue;
            Symptom symptom = {joined, failure, failure_key(world, failure),
                               .doubt = reach_failure(joining->base->reach, failure)};
            if (!severity_is_plausible_shadowing(symptom.doubt) || map_has(&joining->known_failures, symptom.key))
                continue;
            if (outer_class_is_from(world, failure->caller, joiner)) continue;
            symptom.cause = blame_failure(&blamer, failure);
            if (symptom.cause.rule == RULE_SHADOWED_CLASS && symptom.cause.culprit == joiner)
                VEC_PUSH(NULL, &symptoms, symptom);
        }
    }
    blamer_free(&blamer);
    VEC_SORT(&symptoms, surer_first);
    return symptoms;
}

/* Every class of the threatened library that the joiner would hide. */
static void list_hidden_classes(Joining *joining, const World *world, const Jar *joiner) {
    Arena *arena = &joining->report->arena, scratch = {0};
    VEC_EACH (node, &world->nodes) {
        if (!node->defined || node->next_copy == NONE || world->placements.items[node->placement].unit->jar != joiner)
            continue;
        const char *library = library_title(&scratch, world->catalog->names.items[node->name].text);
        uint32_t position =
            map_get(&joining->threat_of_key, hash_mix(world_jar(world, node->next_copy)->id, hash_text(library)));
        if (position != NONE &&
            strings_contain(&joining->threats.items[position].artifacts, joiner->coordinates.artifact))
            VEC_PUSH(arena, &joining->threats.items[position].finding.classes,
                     catalog_dotted(arena, world->catalog, node->name));
    }
    arena_free(&scratch);
}

static void try_joining(Joining *joining, const Suspect *suspect) {
    Arena scratch = {0};
    Deployment deployment = deployment_copy(&scratch, joining->base->world->deployment);
    Slots slots = {0};
    VEC_PUSH(&scratch, &slots, (Slot){.jar = suspect->jar, .origin = "the repository"});
    VEC_EACH (slot, &deployment.loaders.items[0].slots) VEC_PUSH(&scratch, &slots, *slot);
    deployment.loaders.items[0].slots = slots;
    Diagnosis *joined = diagnosis_link(joining->base->patient, &deployment, joining->base);
    Symptoms symptoms = new_symptoms(joining, joined, suspect->jar);
    VEC_EACH (symptom, &symptoms) record(joining, suspect, symptom);
    if (symptoms.count) list_hidden_classes(joining, joined->world, suspect->jar);
    VEC_FREE(&symptoms);
    diagnosis_free(joined);
    arena_free(&scratch);
}

static void add_finding(Joining *joining, Threat *threat, size_t rank) {
    Arena *arena = &joining->report->arena;
    Finding *finding = &threat->finding;
    finding->message = arena_printf(arena, "%s would hide the %s in %s, if added ahead of it",
                                    list_in_words(arena, &threat->artifacts), threat->library, threat->victim->name);
    finding->weight = LATENT_WEIGHT_LIMIT * (threat->unexpected ? 3 : 2) - (uint32_t)rank;
    strings_sort_unique(&finding->classes);
    const char *keys[] = {finding_jar_key(arena, threat->victim), threat->library};
    finding_set_fingerprint(arena, finding, &(Strings){keys, COUNT_OF(keys), COUNT_OF(keys)});
    VEC_PUSH(arena, &joining->report->findings, *finding);
}

static Suspects choose(Arena *arena, const Suspects *suspects, Jars *jars) {
    Suspects chosen = {0};
    VEC_EACH (suspect, suspects) {
        size_t versions = 0;
        VEC_EACH (earlier, &chosen)
            versions += text_equal(earlier->jar->coordinates.artifact, suspect->jar->coordinates.artifact);
        if (versions >= MOST_VERSIONS_TRIED) continue;
        VEC_PUSH(arena, &chosen, *suspect);
        VEC_PUSH(arena, jars, suspect->jar);
        if (chosen.count == MOST_JARS_TRIED) break;
    }
    return chosen;
}

void joining_check(const Diagnosis *diagnosis, Report *report) {
    Workspace *workspace = diagnosis->patient->workspace;
    if (workspace->inputs.repositories.count == 0) return;
    workspace_progress(workspace, "trying the repository's jars");
    Arena scratch = {0};
    Jars jars = {0};
    Suspects suspects = suspects_find(&scratch, diagnosis), chosen = choose(&scratch, &suspects, &jars);
    library_load(workspace->library, &jars, LOAD_CODE);
    Joining joining = {.base = diagnosis, .report = report};
    VEC_EACH (symptom, &diagnosis->symptoms) map_add(&joining.known_failures, symptom->key);
    VEC_EACH (suspect, &chosen) try_joining(&joining, suspect);
    VEC_EACH (threat, &joining.threats) add_finding(&joining, threat, (size_t)(threat - joining.threats.items));
    findings_tell_apart(report, report->findings.count - joining.threats.count);
    if (suspects.count > chosen.count)
        VEC_PUSH(&report->arena, &report->notices,
                 arena_printf(&report->arena,
                              "Of the %zu repository jars with other copies of classes that %s uses, the %zu likeliest "
                              "to break it were tried.",
                              suspects.count, path_name(diagnosis->world->deployment->name), chosen.count));
    VEC_FREE(&joining.threats);
    map_free(&joining.known_failures);
    map_free(&joining.threat_of_key);
    map_free(&joining.reported);
    arena_free(&scratch);
}
