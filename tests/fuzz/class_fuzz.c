/* Any bytes as a class file: what the parser records must be in bounds, copy, and link. */
#include "classfile/class.h"
#include "linked.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Parses it once to learn its name, since a class stored under another is dropped. */
static void name_of(const uint8_t *data, size_t size, Buffer *name) {
    static ClassReader reader;
    CodeTables tables = {0};
    CodeClass class = {0};
    tables_reset(&tables);
    bool sound = !class_read(&reader, &tables, cursor_over(data, size), false, &class);
    buffer_add_text(name, sound ? tables.text.items + tables.types.items[class.type].name : "A");
    tables_free(&tables);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static CodeBuilder *builder;
    if (!builder) builder = code_builder_new();
    Arena arena = {0};
    Buffer name = {0};
    name_of(data, size, &name);
    ClassEntry entry = {buffer_text(&name), name.count, 0};
    code_builder_parse(builder, entry, data, size);
    JarCode *parsed = code_builder_finish(&arena, builder);
    code_builder_copy(builder, entry, parsed, 0);
    JarCode *copied = code_builder_finish(&arena, builder);
    JarCode *stored = code_open(&arena, copied->block, copied->block_bytes);
    if (!stored) abort();
    link_alone(stored);
    arena_free(&arena);
    buffer_free(&name);
    return 0;
}
