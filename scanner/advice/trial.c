#include "advice/trial.h"

#include "base/hash.h"
#include "checks/examination.h"
#include "checks/parties.h"

static void note_failures(Trial *trial) {
    const World *world = trial->diagnosis->world;
    VEC_EACH (placement, &world->placements)
        VEC_EACH (failure, &placement->failures) map_add(&trial->failures, failure_key(world, failure));
}

static void note_errors(Trial *trial) {
    VEC_EACH (symptom, &trial->diagnosis->symptoms) {
        map_add(&trial->failures, symptom->key);
        if (symptom->severity == SEVERITY_ERROR) map_add(&trial->errors, symptom->key);
    }
    Report found = {0};
    examine_jars(trial->diagnosis, &found);
    findings_tell_apart(&found, 0);
    VEC_EACH (finding, &found.findings)
        if (finding->severity == SEVERITY_ERROR) map_add(&trial->errors, hash_text(finding->fingerprint));
    report_free(&found);
    trial->examined = true;
}

Trial *trial_of_origin(Diagnosis *diagnosis) {
    Trial *trial = memory_zeroed(1, sizeof *trial);
    *trial = (Trial){.origin = trial, .deployment = *diagnosis->world->deployment, .diagnosis = diagnosis};
    note_failures(trial);
    note_errors(trial);
    return trial;
}

static Trial *start(const Trial *origin, const Deployment *deployment, const Changes *changes) {
    Trial *trial = memory_zeroed(1, sizeof *trial);
    trial->origin = origin;
    trial->deployment = deployment_copy(&trial->arena, deployment);
    VEC_EACH (change, changes) VEC_PUSH(&trial->arena, &trial->changes, *change);
    return trial;
}

static Trial *link_trial(Trial *trial) {
    const Diagnosis *origin = trial->origin->diagnosis;
    trial->diagnosis = diagnosis_link(origin->patient, &trial->deployment, origin);
    note_failures(trial);
    return trial;
}

Trial *trial_of_deployment(const Trial *origin, const Deployment *deployment, const Changes *changes) {
    return link_trial(start(origin, deployment, changes));
}

Trial *trial_after(const Trial *before, const Changes *changes) {
    Trial *trial = start(before->origin, &before->deployment, &before->changes);
    /* What a change allocates is shared by later trials, so it goes where it outlives them all. */
    Arena *lasting = &before->origin->diagnosis->arena;
    VEC_EACH (change, changes) {
        VEC_PUSH(&trial->arena, &trial->changes, *change);
        if (change_apply(lasting, &trial->deployment, change)) continue;
        trial_free(trial);
        return NULL;
    }
    return link_trial(trial);
}

void trial_free(Trial *trial) {
    if (!trial) return;
    if (trial->origin != trial) diagnosis_free(trial->diagnosis);
    map_free(&trial->failures);
    map_free(&trial->errors);
    report_free(&trial->report);
    arena_free(&trial->arena);
    free(trial);
}

void trial_examine(Trial *trial) {
    if (trial->examined) return;
    diagnosis_rank(trial->diagnosis);
    note_errors(trial);
}

static int compare_ailments(const void *a, const void *b) {
    return finding_compare(((const Ailment *)a)->finding, ((const Ailment *)b)->finding);
}

Ailments trial_ailments(Trial *trial) {
    trial_examine(trial);
    Ailments ailments = {0};
    if (trial->errors.count == 0) return ailments;
    if (!trial->worded) trial->syndromes = examine_errors(trial->diagnosis, &trial->report);
    trial->worded = true;
    const Syndrome **syndrome_of = ARENA_NEW(&trial->arena, const Syndrome *, trial->report.findings.count);
    VEC_EACH (syndrome, &trial->syndromes) syndrome_of[syndrome->finding] = syndrome;
    VEC_EACH (finding, &trial->report.findings) {
        if (finding->severity != SEVERITY_ERROR) continue;
        Ailment ailment = {finding, syndrome_of[finding - trial->report.findings.items]};
        if (ailment.syndrome || map_has(&trial->errors, hash_text(finding->fingerprint)))
            VEC_PUSH(&trial->arena, &ailments, ailment);
    }
    VEC_SORT(&ailments, compare_ailments);
    return ailments;
}

size_t trial_failures_left(const Trial *trial, const Ailment *ailment) {
    size_t left = 0;
    if (ailment->syndrome)
        VEC_EACH (symptom, &ailment->syndrome->symptoms) left += map_has(&trial->failures, (*symptom)->key);
    return left;
}

static bool has_any_error_of(const Map *keys, const Syndrome *syndrome) {
    VEC_EACH (symptom, &syndrome->symptoms)
        if ((*symptom)->severity == SEVERITY_ERROR && map_has(keys, (*symptom)->key)) return true;
    return false;
}

static uint64_t site_of(const Symptom *symptom) {
    return hash_mix(world_node(symptom->diagnosis->world, symptom->failure->caller)->name, symptom->failure->subject);
}

/* Taking a library away turns a missing method into a missing class, which may rank lower and is no cure. */
static bool fails_at_same_site(const Trial *trial, const Syndrome *syndrome) {
    Map sites = {0};
    VEC_EACH (symptom, &syndrome->symptoms)
        if ((*symptom)->severity == SEVERITY_ERROR) map_add(&sites, site_of(*symptom));
    bool fails = false;
    VEC_EACH (symptom, &trial->diagnosis->symptoms)
        fails |= symptom_is_reached(symptom) && map_has(&sites, site_of(symptom)) &&
                 !map_has(&trial->origin->failures, symptom->key);
    map_free(&sites);
    return fails;
}

bool trial_suffers(Trial *trial, const Ailment *ailment) {
    if (ailment->syndrome && has_any_error_of(&trial->failures, ailment->syndrome)) return true;
    trial_examine(trial);
    if (!ailment->syndrome) return map_has(&trial->errors, hash_text(ailment->finding->fingerprint));
    return has_any_error_of(&trial->failures, ailment->syndrome) || fails_at_same_site(trial, ailment->syndrome);
}

bool trial_brings(const Trial *trial, const Trial *before, const Ailment *ailment) {
    if (!ailment->syndrome) return !map_has(&before->errors, hash_text(ailment->finding->fingerprint));
    VEC_EACH (symptom, &ailment->syndrome->symptoms)
        if (map_has(&trial->errors, (*symptom)->key) && !map_has(&before->errors, (*symptom)->key)) return true;
    return false;
}

bool trial_brings_errors(const Trial *trial, const Trial *before) {
    return !map_is_subset(&trial->errors, &before->errors);
}

bool trial_has_hudi(const Trial *trial) {
    const World *world = trial->diagnosis->world;
    for (uint32_t node = 0; node < world->nodes.count; node++)
        if (world_node(world, node)->defined && world_is_hudi(world, node)) return true;
    return false;
}
