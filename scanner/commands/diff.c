/* Pairs up the deployments, jars and findings of two reports, and lists what differs. Nothing is paired by absolute
 * path alone, since two nodes or releases live in different directories. */
#include "commands/diff.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "policy/reference.h"
#include "reports/json.h"

#include <ctype.h>

typedef enum { BEFORE, AFTER, SIDES } Side;

/* For each item of a side, the position of its partner on the other, or NONE. */
typedef struct {
    uint32_t *of[SIDES];
} Partners;

typedef struct {
    Diff *diff;
    const Report *reports[SIDES];
    Map jar_positions[SIDES]; /* by the path's hash */
    Partners deployments, jars, findings;
} Comparison;

/* Later passes give looser keys. */
typedef uint64_t PairingKey(const Comparison *comparison, Side side, size_t index, unsigned pass);

static Side other(Side side) {
    return side == BEFORE ? AFTER : BEFORE;
}

/* Makes the key of an item's nth twin differ from the others', so that twins pair off in order. */
static uint64_t numbered(Map *twins, uint64_t key) {
    return hash_mix(key, map_tally(twins, key));
}

static Partners pair_up(const Comparison *comparison, const size_t counts[SIDES], PairingKey *key, unsigned passes) {
    Partners partners;
    for (Side side = BEFORE; side < SIDES; side++) {
        partners.of[side] = ARENA_NEW(&comparison->diff->arena, uint32_t, counts[side] + 1);
        for (size_t i = 0; i < counts[side]; i++) partners.of[side][i] = NONE;
    }
    for (unsigned pass = 0; pass < passes; pass++) {
        Map waiting = {0}, twins[SIDES] = {{0}};
        for (uint32_t i = 0; i < counts[BEFORE]; i++)
            if (partners.of[BEFORE][i] == NONE)
                map_set(&waiting, numbered(&twins[BEFORE], key(comparison, BEFORE, i, pass)), i);
        for (uint32_t i = 0; i < counts[AFTER]; i++) {
            if (partners.of[AFTER][i] != NONE) continue;
            partners.of[AFTER][i] = map_get(&waiting, numbered(&twins[AFTER], key(comparison, AFTER, i, pass)));
            if (partners.of[AFTER][i] != NONE) partners.of[BEFORE][partners.of[AFTER][i]] = i;
        }
        map_free(&waiting);
        map_free(&twins[BEFORE]);
        map_free(&twins[AFTER]);
    }
    return partners;
}

#define PAIR_UP(comparison, list, key, passes)                                                                         \
    pair_up(comparison,                                                                                                \
            (size_t[]){(comparison)->reports[BEFORE]->list.count, (comparison)->reports[AFTER]->list.count}, key,      \
            passes)

/* The same for an item and its partner, and for nothing else. */
static uint64_t shared_id(const Partners *partners, Side side, uint32_t index) {
    bool is_first = side == BEFORE || partners->of[side][index] == NONE;
    return is_first ? hash_mix(side, index) : hash_mix(BEFORE, partners->of[side][index]);
}

static uint64_t hash_without_numbers(const char *text) {
    uint64_t hash = 0;
    for (; text && *text; text++)
        if (!isdigit((unsigned char)*text) && *text != '.') hash = hash_mix(hash, (unsigned char)*text);
    return hash;
}

enum { BY_PATH, BY_FOLDER_NAME, BY_ENGINE_RELEASE, BY_ENGINE, BY_ORDER, DEPLOYMENT_PASSES };

static uint64_t deployment_key(const Comparison *comparison, Side side, size_t index, unsigned pass) {
    const ReportedDeployment *deployment = &comparison->reports[side]->deployments.items[index];
    uint64_t engine = hash_without_numbers(deployment->engine);
    switch (pass) {
    case BY_PATH: return hash_text(deployment->name);
    case BY_FOLDER_NAME: return hash_mix(engine, hash_text(path_name(deployment->name)));
    case BY_ENGINE_RELEASE: return hash_text(deployment->engine);
    case BY_ENGINE: return engine;
    default: return 0;
    }
}

enum { BY_PLACE_AND_CONTENTS, BY_NAME_AND_CONTENTS, BY_PLACE, BY_CONTENTS, BY_ARTIFACT, BY_FAMILY, JAR_PASSES };

static uint64_t jar_key(const Comparison *comparison, Side side, size_t index, unsigned pass) {
    const Report *report = comparison->reports[side];
    const ReportedJar *jar = &report->jars.items[index];
    switch (pass) {
    case BY_PLACE_AND_CONTENTS: return hash_mix(hash_text(report_jar_place(report, jar->path)), hash_text(jar->digest));
    case BY_NAME_AND_CONTENTS: return hash_mix(hash_text(path_name(jar->path)), hash_text(jar->digest));
    case BY_PLACE: return hash_text(report_jar_place(report, jar->path));
    case BY_CONTENTS: return hash_text(jar->digest);
    case BY_ARTIFACT: return hash_text(jar->artifact);
    default: return hash_without_numbers(jar->artifact);
    }
}

static uint64_t finding_key(const Comparison *comparison, Side side, size_t index, unsigned pass) {
    (void)pass;
    const Report *report = comparison->reports[side];
    const Finding *finding = &report->findings.items[index];
    uint64_t owner = 0;
    for (uint32_t i = 0; i < report->deployments.count; i++)
        if (text_equal(report->deployments.items[i].name, finding->deployment))
            owner = shared_id(&comparison->deployments, side, i);
    return hash_mix(hash_text(finding->fingerprint), owner);
}

static uint32_t jar_position(const Comparison *comparison, Side side, const char *path) {
    return map_get(&comparison->jar_positions[side], hash_text(path));
}

static uint32_t jar_partner(const Comparison *comparison, Side side, const char *path) {
    uint32_t position = jar_position(comparison, side, path);
    return position == NONE ? NONE : comparison->jars.of[side][position];
}

/* Either may be NULL. A repository's jars are not listed in a report, so they go by file name. */
static bool same_jar(const Comparison *comparison, const char *before, const char *after) {
    if (!before || !after) return before == after;
    uint32_t position = jar_position(comparison, AFTER, after);
    if (position == NONE) return text_equal(path_name(before), path_name(after));
    return jar_partner(comparison, BEFORE, before) == position;
}

static void compare_jars(const Comparison *comparison) {
    Diff *diff = comparison->diff;
    for (size_t i = 0; i < diff->after.jars.count; i++) {
        uint32_t partner = comparison->jars.of[AFTER][i];
        const ReportedJar *after = &diff->after.jars.items[i],
                          *before = partner == NONE ? NULL : &diff->before.jars.items[partner];
        bool is_same =
            before && text_equal(before->digest, after->digest) &&
            text_equal(report_jar_place(&diff->before, before->path), report_jar_place(&diff->after, after->path));
        if (!is_same)
            VEC_PUSH(&diff->arena, &diff->jars, (JarChange){before ? CHANGE_CHANGED : CHANGE_ADDED, before, after});
    }
    for (size_t i = 0; i < diff->before.jars.count; i++)
        if (comparison->jars.of[BEFORE][i] == NONE)
            VEC_PUSH(&diff->arena, &diff->jars, (JarChange){CHANGE_REMOVED, &diff->before.jars.items[i], NULL});
}

/* Stands for the overlap's jars that are on both sides; 0 if none is. */
static uint64_t overlap_key(const Comparison *comparison, Side side, const Overlap *overlap) {
    uint64_t key = 0;
    VEC_EACH (jar, &overlap->jars)
        if (jar_partner(comparison, side, *jar) != NONE)
            key += shared_id(&comparison->jars, side, jar_position(comparison, side, *jar));
    return key;
}

/* On the other side, the overlap's only jar that is there too; NULL if there are more or none. */
static const char *sole_survivor(const Comparison *comparison, Side side, const Overlap *overlap) {
    const char *survivor = NULL;
    VEC_EACH (jar, &overlap->jars) {
        uint32_t partner = jar_partner(comparison, side, *jar);
        if (partner == NONE) continue;
        if (survivor) return NULL;
        survivor = comparison->reports[other(side)]->jars.items[partner].path;
    }
    return survivor;
}

static void note_winners(const Comparison *comparison, Map *noted, const char *before, const char *after,
                         Grades grades) {
    Diff *diff = comparison->diff;
    if (!before || !after || same_jar(comparison, before, after)) return;
    uint32_t at = map_intern(noted, hash_mix(hash_text(before), hash_text(after)), (uint32_t)diff->winners.count);
    if (at == diff->winners.count) VEC_PUSH(&diff->arena, &diff->winners, (WinnerChange){before, .after = after});
    Grades *sum = &diff->winners.items[at].grades;
    sum->identical += grades.identical;
    sum->same_api += grades.same_api;
    sum->different_api += grades.different_api;
}

/* A deployment's overlaps that have a winner, by their key; apart, those whose winner is on this side only. */
typedef struct {
    const Overlap *overlaps;
    Map lasting, passing;
} Contests;

static Contests contests_of(const Comparison *comparison, Side side, const ReportedDeployment *deployment) {
    Contests contests = {.overlaps = deployment->overlaps.items};
    for (uint32_t i = 0; i < deployment->overlaps.count; i++) {
        const Overlap *overlap = &contests.overlaps[i];
        uint64_t key = overlap_key(comparison, side, overlap);
        if (key && overlap->winner)
            map_intern(jar_partner(comparison, side, overlap->winner) == NONE ? &contests.passing : &contests.lasting,
                       key, i);
    }
    return contests;
}

/* Who wins the overlap's classes on the other side, whose contests these are; NULL if that is not known. */
static const char *other_winner(const Comparison *comparison, Side side, const Overlap *overlap,
                                const Contests *contests) {
    uint64_t key = overlap_key(comparison, side, overlap);
    uint32_t twin = jar_partner(comparison, side, overlap->winner) == NONE ? map_get(&contests->passing, key) : NONE;
    if (twin == NONE) twin = map_get(&contests->lasting, key);
    return twin == NONE ? sole_survivor(comparison, side, overlap) : contests->overlaps[twin].winner;
}

/* A report has winners for sets of jars, not for single classes. So an overlap is followed by the jars that stay. */
static void compare_winners(const Comparison *comparison, const ReportedDeployment *before,
                            const ReportedDeployment *after) {
    Contests earlier = contests_of(comparison, BEFORE, before), later = contests_of(comparison, AFTER, after);
    Map noted = {0};
    VEC_EACH (overlap, &after->overlaps)
        if (overlap->winner)
            note_winners(comparison, &noted, other_winner(comparison, AFTER, overlap, &earlier), overlap->winner,
                         overlap->grades);
    VEC_EACH (overlap, &before->overlaps) {
        bool has_left = overlap->winner && jar_partner(comparison, BEFORE, overlap->winner) == NONE;
        if (has_left && !map_has(&later.passing, overlap_key(comparison, BEFORE, overlap)))
            note_winners(comparison, &noted, overlap->winner, other_winner(comparison, BEFORE, overlap, &later),
                         overlap->grades);
    }
    Map *maps[] = {&earlier.lasting, &earlier.passing, &later.lasting, &later.passing, &noted};
    for (size_t i = 0; i < COUNT_OF(maps); i++) map_free(maps[i]);
}

static void note_setting(Diff *diff, const char *key, const char *before, const char *after) {
    if (!text_equal(before, after)) VEC_PUSH(&diff->arena, &diff->settings, (SettingChange){key, before, after});
}

static const char *setting_value(const ReportedDeployment *deployment, const char *key) {
    VEC_EACH (setting, &deployment->settings)
        if (text_equal(setting->key, key)) return setting->value;
    return NULL;
}

static const char *java_release(Diff *diff, const Report *report) {
    return report->java_release ? arena_printf(&diff->arena, "%u", (unsigned)report->java_release) : NULL;
}

static void compare_deployments(const Comparison *comparison) {
    Diff *diff = comparison->diff;
    note_setting(diff, "Java", java_release(diff, &diff->before), java_release(diff, &diff->after));
    for (size_t i = 0; i < diff->before.deployments.count; i++)
        if (comparison->deployments.of[BEFORE][i] == NONE)
            note_setting(diff, "deployment", diff->before.deployments.items[i].name, NULL);
    VEC_EACH (after, &diff->after.deployments) {
        uint32_t partner = comparison->deployments.of[AFTER][after - diff->after.deployments.items];
        if (partner == NONE) {
            note_setting(diff, "deployment", NULL, after->name);
            continue;
        }
        const ReportedDeployment *before = &diff->before.deployments.items[partner];
        note_setting(diff, "engine", before->engine, after->engine);
        note_setting(diff, "Hudi", before->hudi, after->hudi);
        VEC_EACH (setting, &after->settings)
            note_setting(diff, setting->key, setting_value(before, setting->key), setting_value(after, setting->key));
        VEC_EACH (setting, &before->settings)
            if (!setting_value(after, setting->key)) note_setting(diff, setting->key, setting->value, NULL);
        compare_winners(comparison, before, after);
    }
}

static ReportedFailures failures_beyond(Arena *arena, const Finding *finding, const Finding *known) {
    Arena scratch = {0};
    ReferenceSet references = {0};
    VEC_EACH (failure, &known->failures)
        references_add(&references, reference_key(&scratch, failure), failure->reachable);
    ReportedFailures beyond = references_beyond(arena, &references, &finding->failures);
    map_free(&references);
    arena_free(&scratch);
    return beyond;
}

static void compare_finding(const Comparison *comparison, const Finding *before, const Finding *after) {
    Diff *diff = comparison->diff;
    FindingChange change = {CHANGE_CHANGED,
                            before,
                            after,
                            failures_beyond(&diff->arena, after, before),
                            failures_beyond(&diff->arena, before, after),
                            !same_jar(comparison, before->winner, after->winner),
                            after->severity > before->severity};
    VEC_EACH (failure, &change.broken) change.worse |= failure->reachable;
    if (change.broken.count || change.mended.count || before->severity != after->severity || change.new_winner)
        VEC_PUSH(&diff->arena, &diff->findings, change);
}

static int compare_changes(const void *first, const void *second) {
    const FindingChange *a = first, *b = second;
    int order = COMPARE(b->worse, a->worse);
    if (!order) order = COMPARE(change_finding(b)->severity, change_finding(a)->severity);
    if (!order) order = COMPARE(!a->after, !b->after);
    return order ? order : COMPARE(change_finding(a), change_finding(b)); /* as their report has them */
}

static void compare_findings(const Comparison *comparison) {
    Diff *diff = comparison->diff;
    VEC_EACH (after, &diff->after.findings) {
        uint32_t partner = comparison->findings.of[AFTER][after - diff->after.findings.items];
        if (partner == NONE)
            VEC_PUSH(&diff->arena, &diff->findings, (FindingChange){CHANGE_ADDED, .after = after, .worse = true});
        else
            compare_finding(comparison, &diff->before.findings.items[partner], after);
    }
    VEC_EACH (before, &diff->before.findings)
        if (comparison->findings.of[BEFORE][before - diff->before.findings.items] == NONE)
            VEC_PUSH(&diff->arena, &diff->findings, (FindingChange){CHANGE_REMOVED, .before = before});
    VEC_SORT(&diff->findings, compare_changes);
}

void diff_compare(Diff *diff) {
    Comparison comparison = {diff, .reports = {&diff->before, &diff->after}};
    for (Side side = BEFORE; side < SIDES; side++)
        for (uint32_t i = 0; i < comparison.reports[side]->jars.count; i++)
            map_intern(&comparison.jar_positions[side], hash_text(comparison.reports[side]->jars.items[i].path), i);
    comparison.deployments = PAIR_UP(&comparison, deployments, deployment_key, DEPLOYMENT_PASSES);
    comparison.jars = PAIR_UP(&comparison, jars, jar_key, JAR_PASSES);
    comparison.findings = PAIR_UP(&comparison, findings, finding_key, 1);
    compare_deployments(&comparison);
    compare_jars(&comparison);
    compare_findings(&comparison);
    for (Side side = BEFORE; side < SIDES; side++) map_free(&comparison.jar_positions[side]);
}

bool diff_run(const char *before_path, const char *after_path, Diff *diff, Error *error) {
    diff->before_path = before_path;
    diff->after_path = after_path;
    if (!report_json_load(before_path, &diff->before, error) || !report_json_load(after_path, &diff->after, error))
        return false;
    diff_compare(diff);
    return true;
}

void diff_free(Diff *diff) {
    report_free(&diff->before);
    report_free(&diff->after);
    arena_free(&diff->arena);
    *diff = (Diff){0};
}
