#include "checks/diagnosis.h"

#include "base/hash.h"
#include "base/text.h"
#include "checks/orders.h"
#include "checks/severity.h"

void patient_admit(Patient *patient, Arena *arena, const World *world) {
    patient->entries = entries_find(arena, world);
    VEC_EACH (text, &patient->workspace->options->observed) map_add(&patient->observed, hash_text(*text));
}

Diagnosis *diagnosis_link(const Patient *patient, const Deployment *deployment, const Diagnosis *base) {
    Diagnosis *diagnosis = memory_zeroed(1, sizeof *diagnosis);
    diagnosis->patient = patient;
    diagnosis->world = workspace_link(patient->workspace, deployment, base ? base->world : NULL);
    return diagnosis;
}

/* A log names the class or member that is missing, or the class that could not be linked. */
static bool was_observed(const Diagnosis *diagnosis, const Failure *failure) {
    const Map *observed = &diagnosis->patient->observed;
    if (observed->count == 0) return false;
    Arena scratch = {0};
    const World *world = diagnosis->world;
    const char *symbol = failure_symbol(&scratch, world, failure);
    bool seen = map_has(observed, hash_bytes(symbol, strcspn(symbol, ":")));
    if (failure->method == NONE)
        seen |= map_has(observed,
                        hash_text(catalog_dotted(&scratch, world->catalog, world_node(world, failure->caller)->name)));
    arena_free(&scratch);
    return seen;
}

/* The deployment's notice says once that these are unknown. */
static bool awaits_hadoop(const World *world, const Cause *cause) {
    bool missing = cause->rule == RULE_MISSING_DEPENDENCY || cause->rule == RULE_VERSION_SKEW ||
                   cause->rule == RULE_INCONSISTENT_JAR;
    const char *name = world->catalog->names.items[cause->name].text;
    return world->deployment->hadoop_unknown && missing && text_starts(name, "org/apache/hadoop/") &&
           !text_starts(name, "org/apache/hadoop/hive/") &&
           world_find(world, world_placement(world, cause->user)->loader, cause->name) == NONE;
}

/* Blames the failures whose keys are not in `known`. */
static void blame_all(Diagnosis *diagnosis, const Map *known) {
    const World *world = diagnosis->world;
    Blamer blamer = {.hierarchy.world = world};
    VEC_EACH (placement, &world->placements) {
        VEC_EACH (failure, &placement->failures) {
            Symptom symptom = {.diagnosis = diagnosis, .failure = failure, .key = failure_key(world, failure)};
            if (map_has(known, symptom.key)) continue;
            symptom.cause = blame_failure(&blamer, failure);
            if (!awaits_hadoop(world, &symptom.cause) || was_observed(diagnosis, failure))
                VEC_PUSH(NULL, &diagnosis->symptoms, symptom);
        }
    }
    blamer_free(&blamer);
}

static void rank_all(Diagnosis *diagnosis) {
    diagnosis->reach = reach_compute(diagnosis->world, &diagnosis->patient->entries);
    VEC_EACH (symptom, &diagnosis->symptoms) symptom->doubt = reach_failure(diagnosis->reach, symptom->failure);
    severity_assign(diagnosis);
    VEC_EACH (symptom, &diagnosis->symptoms)
        if (was_observed(diagnosis, symptom->failure)) symptom->severity = SEVERITY_ERROR;
}

void diagnosis_rank(Diagnosis *diagnosis) {
    blame_all(diagnosis, &(Map){0});
    rank_all(diagnosis);
}

static void keep_shadowing(Symptoms *symptoms) {
    size_t kept = 0;
    VEC_EACH (symptom, symptoms)
        if (symptom->cause.rule == RULE_SHADOWED_CLASS) symptoms->items[kept++] = *symptom;
    symptoms->count = kept;
}

void diagnosis_try_other_orders(Diagnosis *diagnosis) {
    Orders orders = orders_to_try(&diagnosis->arena, diagnosis->world);
    Map here = {0}, position_of = {0};
    if (orders.count)
        VEC_EACH (symptom, &diagnosis->symptoms) map_add(&here, symptom->key);
    VEC_EACH (order, &orders) {
        Diagnosis *other = diagnosis_link(diagnosis->patient, order, diagnosis);
        blame_all(other, &here);
        keep_shadowing(&other->symptoms);
        if (other->symptoms.count) rank_all(other);
        bool adds = false;
        VEC_EACH (symptom, &other->symptoms) {
            uint32_t position = map_intern(&position_of, symptom->key, (uint32_t)diagnosis->symptoms.count);
            if (position == diagnosis->symptoms.count)
                VEC_PUSH(NULL, &diagnosis->symptoms, *symptom);
            else if (symptom->severity > diagnosis->symptoms.items[position].severity)
                diagnosis->symptoms.items[position] = *symptom;
            else
                continue;
            adds = true;
        }
        if (adds)
            VEC_PUSH(&diagnosis->arena, &diagnosis->other_orders, other);
        else
            diagnosis_free(other);
    }
    map_free(&here);
    map_free(&position_of);
}

void diagnosis_free(Diagnosis *diagnosis) {
    if (!diagnosis) return;
    VEC_EACH (other, &diagnosis->other_orders) diagnosis_free(*other);
    reach_free(diagnosis->reach);
    world_free(diagnosis->world);
    VEC_FREE(&diagnosis->symptoms);
    arena_free(&diagnosis->arena);
    free(diagnosis);
}
