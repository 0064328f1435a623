/* Any bytes as the index's records: whatever decodes can be encoded, and then decodes again. A package's record is
 * its names, a NUL, and its contents. */
#include "db/records.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_facts(Arena *arena, Cursor record) {
    JarFacts facts, again;
    if (!records_decode_facts(arena, record, &facts)) return;
    Buffer encoded = {0};
    records_encode_facts(&facts, &encoded);
    if (!records_decode_facts(arena, cursor_over(encoded.items, encoded.count), &again) || again.digest != facts.digest)
        abort();
    buffer_free(&encoded);
}

static void try_package(Arena *arena, Cursor names, Cursor contents) {
    ListedPackage package, again;
    if (!records_decode_package(arena, names, contents, &package)) return;
    Buffer json = {0}, numbers = {0};
    records_encode_package(&package, &json, &numbers);
    if (!records_decode_package(arena, cursor_over(json.items, json.count - 1),
                                cursor_over(numbers.items, numbers.count), &again))
        abort();
    for (uint32_t i = 0; i < package.class_count; i++)
        if (strcmp(package.classes[i].simple_name, again.classes[i].simple_name) != 0) abort();
    buffer_free(&json);
    buffer_free(&numbers);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    try_facts(&arena, cursor_over(data, size));
    const uint8_t *split = size ? memchr(data, '\0', size) : NULL;
    if (split) try_package(&arena, cursor_over(data, (size_t)(split - data)), (Cursor){split + 1, data + size, false});
    arena_free(&arena);
    return 0;
}
