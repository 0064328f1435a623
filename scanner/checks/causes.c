#include "checks/causes.h"

#include "base/hash.h"
#include "base/text.h"
#include "model/libraries.h"

/* What one jar did about one other jar or library. Its symptoms stay together, at the severity of the worst. */
static uint64_t strand_key(const Symptom *symptom) {
    const Cause *cause = &symptom->cause;
    uint64_t key = hash_mix(cause->rule, cause->culprit->id);
    if (cause->other) return hash_mix(key, cause->other->id);
    if (cause->rule == RULE_CLASS_VERSION || cause->rule == RULE_DAMAGED_JAR) return key;
    const char *name = symptom->diagnosis->world->catalog->names.items[cause->name].text;
    size_t relocation = library_relocation_length(name);
    return hash_mix(key, hash_bytes(name, relocation + library_vendor_length(name + relocation)));
}

/* A missing member says more than the classes that fail to load or verify in its wake. */
static int telling_rank(const Failure *failure) {
    if (failure->kind == FAILURE_NO_METHOD || failure->kind == FAILURE_NO_FIELD) return 0;
    return failure->kind == FAILURE_NEEDS_UNLOADABLE || failure->kind == FAILURE_VERIFY_NO_CLASS ? 2 : 1;
}

static int compare_symptoms(const void *first, const void *second) {
    const Symptom *a = *(const Symptom *const *)first, *b = *(const Symptom *const *)second;
    const World *a_world = a->diagnosis->world, *b_world = b->diagnosis->world;
    int order = COMPARE(b->severity, a->severity);
    if (!order) order = COMPARE(symptom_is_reached(b), symptom_is_reached(a));
    if (!order) order = COMPARE(telling_rank(a->failure), telling_rank(b->failure));
    if (!order) order = COMPARE(a->doubt, b->doubt);
    if (!order) order = strcmp(world_name(a_world, a->failure->caller), world_name(b_world, b->failure->caller));
    if (!order) order = COMPARE(a->key, b->key);
    return order ? order : COMPARE(a->failure->method, b->failure->method);
}

static void put_in_order(Syndrome *syndrome) {
    VEC_SORT(&syndrome->symptoms, compare_symptoms);
    Map seen = {0};
    size_t kept = 0;
    VEC_EACH (symptom, &syndrome->symptoms)
        if (map_add(&seen, (*symptom)->key)) syndrome->symptoms.items[kept++] = *symptom;
    syndrome->symptoms.count = kept;
    map_free(&seen);
}

Syndromes causes_gather(Arena *arena, const Symptoms *symptoms, Severity least) {
    Map worst = {0}, position_of = {0};
    uint64_t *strands = memory_alloc(symptoms->count * sizeof *strands);
    for (size_t i = 0; i < symptoms->count; i++) {
        Severity severity = symptoms->items[i].severity;
        strands[i] = strand_key(&symptoms->items[i]);
        map_raise(&worst, strands[i], severity);
    }
    Syndromes syndromes = {0};
    for (size_t i = 0; i < symptoms->count; i++) {
        const Symptom *symptom = &symptoms->items[i];
        Syndrome fresh = {
            .rule = symptom->cause.rule, .severity = map_get(&worst, strands[i]), .culprit = symptom->cause.culprit};
        if (fresh.severity < least) continue;
        uint64_t key = hash_mix(hash_mix(fresh.rule, fresh.severity), fresh.culprit->id);
        uint32_t position = map_intern(&position_of, key, (uint32_t)syndromes.count);
        if (position >= syndromes.count) VEC_PUSH(arena, &syndromes, fresh);
        VEC_PUSH(arena, &syndromes.items[position].symptoms, symptom);
    }
    VEC_EACH (syndrome, &syndromes) put_in_order(syndrome);
    free(strands);
    map_free(&worst);
    map_free(&position_of);
    return syndromes;
}
