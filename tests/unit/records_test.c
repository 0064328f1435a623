#include "base/hash.h"
#include "db/records.h"

#include <cJSON.h>
#include <criterion/criterion.h>

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

TestSuite(records, .fini = free_arena);

static JarFacts sample_facts(void) {
    JarFacts facts = {.damage = "odd",
                      .damaged_from = 11,
                      .signer = UINT64_MAX,
                      .digest = 7,
                      .class_count = 300,
                      .sealed = true,
                      .title = ""};
    VEC_PUSH(&arena, &facts.class_path, "a b.jar");
    VEC_PUSH(&arena, &facts.poms, (Coordinates){NULL, "one", "1.0", NULL});
    VEC_PUSH(&arena, &facts.services, (ServiceFile){.interface = "p.Service"});
    VEC_PUSH(&arena, &facts.services.items[0].providers, "p.Impl");
    return facts;
}

Test(records, facts_survive_and_every_truncation_is_refused) {
    JarFacts facts = sample_facts(), back;
    Buffer record = {0};
    records_encode_facts(&facts, &record);
    for (size_t size = 0; size < record.count; size++)
        cr_assert_not(records_decode_facts(&arena, cursor_over(record.items, size), &back));
    cr_assert(records_decode_facts(&arena, cursor_over(record.items, record.count), &back));
    cr_assert(back.damaged_from == 11 && back.signer == UINT64_MAX && back.digest == 7 && back.class_count == 300);
    cr_assert(back.sealed && !back.multi_release && !back.version && !back.poms.items[0].group);
    cr_assert_str_eq(back.title, "");
    cr_assert_str_eq(back.class_path.items[0], "a b.jar");
    cr_assert_str_eq(back.poms.items[0].version, "1.0");
    cr_assert_str_eq(back.services.items[0].providers.items[0], "p.Impl");
    buffer_free(&record);
}

Test(records, the_longest_name_survives_however_much_of_it_is_escaped) {
    char *name = memset(arena_alloc(&arena, UINT16_MAX + 1), '\1', UINT16_MAX);
    ListedPackage package = {"p", &(ListedClass){name, 0, 0}, 1}, back;
    Buffer names = {0}, contents = {0};
    records_encode_package(&package, &names, &contents);
    cr_assert(records_decode_package(&arena, cursor_over(names.items, names.count - 1),
                                     cursor_over(contents.items, contents.count), &back));
    cr_assert_eq(strcmp(back.classes[0].simple_name, name), 0);
    buffer_free(&names);
    buffer_free(&contents);
}

Test(records, seeded_packages_survive_and_are_json) {
    static const char alphabet[] = "Aa$$\"\\\1,]u0";
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        ListedClass classes[6];
        ListedPackage package = {"p", classes, 1 + (uint32_t)round % COUNT_OF(classes)}, back;
        for (uint32_t i = 0; i < package.class_count; i++) {
            char *name = arena_alloc(&arena, 8);
            for (size_t j = 0, length = 1 + random % 7; j < length; j++)
                name[j] = alphabet[(random = hash_mix(random, j)) % (sizeof alphabet - 1)];
            classes[i] = (ListedClass){name, (uint32_t)random, (uint32_t)(random >> 32) >> round % 32};
        }
        Buffer names = {0}, contents = {0};
        records_encode_package(&package, &names, &contents);
        cJSON *json = cJSON_ParseWithOpts(names.items, NULL, true);
        cr_assert_not_null(json, "%s", names.items);
        cr_assert(records_decode_package(&arena, cursor_over(names.items, names.count - 1),
                                         cursor_over(contents.items, contents.count), &back));
        cr_assert_eq(back.class_count, package.class_count);
        for (uint32_t i = 0; i < package.class_count; i++) {
            cr_assert_str_eq(back.classes[i].simple_name, classes[i].simple_name);
            cr_assert(back.classes[i].crc == classes[i].crc && back.classes[i].size == classes[i].size);
        }
        cJSON_Delete(json);
        buffer_free(&names);
        buffer_free(&contents);
    }
}
