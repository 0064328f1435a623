#include "checks/overlaps.h"

#include "base/hash.h"
#include "base/text.h"
#include "checks/orders.h"
#include "checks/parties.h"

typedef struct {
    Arena *arena;
    const World *world;
    Overlaps overlaps;
    Map position_of;
    Ids copies;
    Jars jars;
} Grouping;

static void grade(const World *world, const Ids *copies, Grades *grades) {
    const CodeClass *first = world_node(world, copies->items[0])->class;
    bool same_bytes = true, same_api = true;
    VEC_EACH (copy, copies) {
        same_bytes &= world_node(world, *copy)->class->content_hash == first->content_hash;
        same_api &= world_node(world, *copy)->class->api_hash == first->api_hash;
    }
    grades_count(grades, same_bytes, same_api);
}

static void add_name(Grouping *grouping, uint32_t loader, uint32_t name) {
    const World *world = grouping->world;
    grouping->copies.count = grouping->jars.count = 0;
    world_copies(world, loader, name, &grouping->copies);
    uint32_t winner = world_find(world, loader, name);
    Jar *winning = winner == NONE ? NULL : world_jar(world, winner);
    if (winning) VEC_PUSH(NULL, &grouping->jars, winning);
    uint64_t key = hash_mix(loader, winning ? winning->id : NONE);
    VEC_EACH (copy, &grouping->copies) {
        Jar *jar = world_jar(world, *copy);
        if (jar == winning) continue;
        VEC_PUSH(NULL, &grouping->jars, jar);
        key = hash_mix(key, jar->id);
    }
    if (winning && grouping->jars.count < 2) return;
    if (!winning && winner != NONE) VEC_PUSH(NULL, &grouping->copies, winner);

    uint32_t position = map_intern(&grouping->position_of, key, (uint32_t)grouping->overlaps.count);
    if (position == grouping->overlaps.count) {
        SharedClasses shared = {.loader = loader, .jdk_wins = !winning};
        VEC_EACH (jar, &grouping->jars) {
            VEC_PUSH(grouping->arena, &shared.jars, *jar);
            while (grouping->overlaps.by_jar.count <= (*jar)->id)
                VEC_PUSH(grouping->arena, &grouping->overlaps.by_jar, (Ids){0});
            VEC_PUSH(grouping->arena, &grouping->overlaps.by_jar.items[(*jar)->id], position);
        }
        VEC_PUSH(grouping->arena, &grouping->overlaps, shared);
    }
    VEC_PUSH(grouping->arena, &grouping->overlaps.items[position].names, name);
    grade(world, &grouping->copies, &grouping->overlaps.items[position].grades);
}

Overlaps overlaps_find(Arena *arena, const World *world) {
    Grouping grouping = {.arena = arena, .world = world};
    VEC_EACH (placement, &world->placements) {
        for (uint32_t id = placement->first_node; placement->slot && id < placement_end(placement); id++) {
            const Node *node = world_node(world, id);
            bool alone = placement->loader == 0 && node->defined && node->next_copy == NONE;
            if (!alone && world->first_copy[placement->loader][node->name] == id)
                add_name(&grouping, placement->loader, node->name);
        }
    }
    map_free(&grouping.position_of);
    VEC_FREE(&grouping.copies);
    VEC_FREE(&grouping.jars);
    return grouping.overlaps;
}

Ids overlaps_with(const Overlaps *overlaps, const Jar *jar) {
    return jar->id < overlaps->by_jar.count ? overlaps->by_jar.items[jar->id] : (Ids){0};
}

static const char *likeness(const Grades *grades) {
    if (grades->different_api) return "with different APIs";
    return grades->same_api ? "with the same API" : "identical";
}

static void add_note(const SharedClasses *shared, const World *world, Report *report) {
    Arena *arena = &report->arena;
    Finding finding = finding_about(report, world->deployment, RULE_DUPLICATE_CLASS, SEVERITY_NOTE);
    const Jar *winner = shared->jdk_wins ? NULL : shared->jars.items[0];
    finding.grades = shared->grades;
    finding.weight = shared->grades.different_api * 4 + (uint32_t)shared->names.count / 16;
    VEC_EACH (name, &shared->names) VEC_PUSH(arena, &finding.classes, catalog_dotted(arena, world->catalog, *name));
    strings_sort_unique(&finding.classes);
    const char *sample = text_swapped(arena, finding.classes.items[0], '.', '/');
    Strings keys = {0};
    VEC_EACH (jar, &shared->jars) {
        Party *party =
            party_add_new(arena, &finding, world->deployment, *jar, *jar == winner ? PART_LOADS : PART_HIDDEN);
        party_name_library(arena, party, *jar, sample);
        if (*jar == winner) party_say_why_it_wins(arena, party, world, winner, shared->jars.items[1], sample);
        finding.unstable |= winner && *jar != winner && orders_may_differ(world, winner, *jar);
        VEC_PUSH(arena, &keys, finding_jar_key(arena, *jar));
    }
    if (winner) finding.winner = arena_string(arena, winner->path);
    const char *classes = text_count(arena, shared->names.count, "class", "classes"),
               *jars = jars_in_words(arena, &shared->jars);
    finding.message = winner ? arena_printf(arena, "%s share %s, %s", jars, classes, likeness(&shared->grades))
                             : arena_printf(arena, "the JDK hides %s of %s", classes, jars);
    finding_set_fingerprint(arena, &finding, &keys);
    VEC_PUSH(arena, &report->findings, finding);
}

void overlaps_report(const Overlaps *overlaps, const World *world, Report *report) {
    VEC_EACH (shared, overlaps)
        if (!shared->explained) add_note(shared, world, report);
}
