#include "classfile/tables.h"

#include <string.h>

enum {
    MOST_MEMO_SLOTS = 1 << 15,
    MAX_DIMENSIONS = 255,
    MAX_SIGNATURE_TYPES = 256,
    MOST_TYPES_OF_ONE_CLASS = 1 << 22,
    MOST_REFERENCES_OF_ONE_CLASS = 1 << 19
};

/* In the order of the TYPE_ constants. */
static const char primitive_letters[] = "VZBCSIFJD";

uint32_t tables_append_text(CodeTables *tables, HashedText text) {
    uint32_t position = (uint32_t)tables->text.count;
    VEC_RESERVE(NULL, &tables->text, text.length + 1);
    memcpy(tables->text.items + position, text.bytes, text.length);
    tables->text.items[position + text.length] = '\0';
    tables->text.count += text.length + 1;
    return position;
}

static void append_type(CodeTables *tables, HashedText name) {
    CodeType type = {name.hash, tables_append_text(tables, name), (uint32_t)name.length};
    VEC_PUSH(NULL, &tables->types, type);
}

void tables_reset(CodeTables *tables) {
    tables->classes.count = tables->types.count = tables->selectors.count = tables->references.count = 0;
    tables->members.count = tables->checks.count = tables->uses.count = tables->lists.count = 0;
    tables->text.count = 0;
    memset(tables->recent_checks, 0, sizeof tables->recent_checks);
    map_free(&tables->type_positions);
    tables_expect(tables, 0);
    memo_forget_all(&tables->selector_memo);
    memo_forget_all(&tables->signature_memo);
    memo_forget_all(&tables->reference_memo);
    memo_forget_all(&tables->text_memo);
    tables_text(tables, tables_hashed("", 0));
    /* Primitives stay out of the map, since an obfuscated class may be called I. */
    for (const char *letter = primitive_letters; *letter; letter++) append_type(tables, (HashedText){letter, 1, 0});
    static const char *const classes[] = {"java/lang/Object", "java/lang/String", "java/lang/Class",
                                          "java/lang/Throwable"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        tables_class_type(tables, tables_hashed(classes[i], strlen(classes[i])));
}

/* Per-class figures from Spark's and Flink's jars. Past the cap, cache misses cost more than the repeats do. */
void tables_expect(CodeTables *tables, size_t class_count) {
    map_reserve(&tables->type_positions, class_count * 3 / 2);
    memo_expect(&tables->selector_memo, class_count * 32, MOST_MEMO_SLOTS);
    memo_expect(&tables->reference_memo, class_count * 32, MOST_MEMO_SLOTS);
    memo_expect(&tables->signature_memo, class_count * 16, MOST_MEMO_SLOTS / 2);
    memo_expect(&tables->text_memo, class_count * 16, MOST_MEMO_SLOTS / 2);
}

JarCode *tables_assemble(Arena *arena, const CodeTables *tables) {
    const void *sections[SECTION_COUNT] = {tables->classes.items,    tables->types.items,   tables->selectors.items,
                                           tables->references.items, tables->members.items, tables->checks.items,
                                           tables->uses.items,       tables->lists.items,   tables->text.items};
    const uint32_t counts[SECTION_COUNT] = {
        (uint32_t)tables->classes.count,    (uint32_t)tables->types.count,   (uint32_t)tables->selectors.count,
        (uint32_t)tables->references.count, (uint32_t)tables->members.count, (uint32_t)tables->checks.count,
        (uint32_t)tables->uses.count,       (uint32_t)tables->lists.count,   (uint32_t)tables->text.count};
    return code_assemble(arena, sections, counts);
}

void tables_free(CodeTables *tables) {
    VEC_FREE(&tables->classes);
    VEC_FREE(&tables->types);
    VEC_FREE(&tables->selectors);
    VEC_FREE(&tables->references);
    VEC_FREE(&tables->members);
    VEC_FREE(&tables->checks);
    VEC_FREE(&tables->uses);
    VEC_FREE(&tables->lists);
    VEC_FREE(&tables->text);

    map_free(&tables->type_positions);
    free(tables->selector_memo.slots);
    free(tables->signature_memo.slots);
    free(tables->reference_memo.slots);
    free(tables->text_memo.slots);
}

bool tables_have_room(const CodeTables *tables, const JarCode *code) {
    static const uint32_t nothing[SECTION_COUNT];
    const uint32_t *more = code ? code->counts : nothing;
    return tables->types.count + more[SECTION_TYPES] <= TYPE_INDEX_MASK - MOST_TYPES_OF_ONE_CLASS &&
           tables->references.count + more[SECTION_REFERENCES] <= USE_INDEX_MASK - MOST_REFERENCES_OF_ONE_CLASS &&
           tables->selectors.count + more[SECTION_SELECTORS] <= USE_INDEX_MASK &&
           tables->members.count + more[SECTION_MEMBERS] <= (size_t)USE_INDEX_MASK * 2 &&
           tables->text.count + more[SECTION_TEXT] <= INT32_MAX / 2 &&
           tables->uses.count + more[SECTION_USES] <= INT32_MAX / 8;
}

TypeRef tables_class_type(CodeTables *tables, HashedText name) {
    uint32_t position = map_intern(&tables->type_positions, name.hash, (uint32_t)tables->types.count);
    if (position == tables->types.count) append_type(tables, name);
    return position;
}

/* Reads one type of a descriptor (JVMS 4.3.2) and moves `*at` past it. */
static TypeRef read_type(CodeTables *tables, const char **at, const char *end) {
    uint32_t dimensions = 0;
    for (; *at < end && **at == '['; ++*at) dimensions++;
    if (*at == end || dimensions > MAX_DIMENSIONS) return NONE;
    char letter = *(*at)++;
    if (letter != 'L') {
        const char *known = memchr(primitive_letters, letter, TYPE_OBJECT);
        return known ? dimensions << TYPE_DIMENSION_SHIFT | (uint32_t)(known - primitive_letters) : NONE;
    }
    const char *name = *at, *semicolon = memchr(name, ';', (size_t)(end - name));
    if (!semicolon || semicolon == name || tables->types.count >= TYPE_INDEX_MASK - MOST_TYPES_OF_ONE_CLASS / 2)
        return NONE;
    *at = semicolon + 1;
    return dimensions << TYPE_DIMENSION_SHIFT |
           tables_class_type(tables, tables_hashed(name, (size_t)(semicolon - name)));
}

TypeRef tables_type(CodeTables *tables, HashedText name) {
    if (name.length == 0) return NONE;
    if (name.bytes[0] != '[') return tables_class_type(tables, name);
    return read_type(tables, &name.bytes, name.bytes + name.length);
}

uint32_t tables_append_signature(CodeTables *tables, HashedText descriptor) {
    VEC_RESERVE(NULL, &tables->lists, MAX_SIGNATURE_TYPES + 1);
    uint32_t *list = tables->lists.items + tables->lists.count, count = 0;
    const char *at = descriptor.bytes, *end = at + descriptor.length;
    bool of_method = at < end && *at == '(';
    if (of_method) {
        for (at++; at < end && *at != ')' && count + 1 < MAX_SIGNATURE_TYPES;) {
            list[++count] = read_type(tables, &at, end);
            if (list[count] == NONE) return NONE;
        }
        if (at == end || *at++ != ')') return NONE;
    }
    list[++count] = read_type(tables, &at, end);
    if (list[count] == NONE || at != end) return NONE;
    list[0] = count | (of_method ? 0 : SIGNATURE_OF_FIELD);
    tables->lists.count += count + 1;
    return (uint32_t)(list - tables->lists.items);
}

void tables_check(CodeTables *tables, uint32_t first_check, VerifierCheck check) {
    uint32_t *recent = &tables->recent_checks[(check.from * 31 + check.to * 8191) % RECENT_CHECKS];
    if (*recent >= first_check && *recent < tables->checks.count &&
        memcmp(&tables->checks.items[*recent], &check, sizeof check) == 0)
        return;
    *recent = (uint32_t)tables->checks.count;
    VEC_PUSH(NULL, &tables->checks, check);
}
