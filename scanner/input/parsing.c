#include "input/parsing.h"

#include "base/hash.h"
#include "input/signature.h"

#include <pthread.h>

typedef struct {
    const JarCode *code;
    uint32_t class_index;
} ParsedClass;

struct ParsedClasses {
    pthread_mutex_t lock;
    Map positions; /* by name and packed bytes */
    VEC(ParsedClass) classes;
};

ParsedClasses *parsed_classes_new(void) {
    ParsedClasses *parsed = memory_zeroed(1, sizeof *parsed);
    pthread_mutex_init(&parsed->lock, NULL);
    return parsed;
}

void parsed_classes_free(ParsedClasses *parsed) {
    pthread_mutex_destroy(&parsed->lock);
    map_free(&parsed->positions);
    VEC_FREE(&parsed->classes);
    free(parsed);
}

static ParsedClass find_parsed(ParsedClasses *parsed, uint64_t key) {
    pthread_mutex_lock(&parsed->lock);
    uint32_t position = map_get(&parsed->positions, key);
    ParsedClass found = position == NONE ? (ParsedClass){0} : parsed->classes.items[position];
    pthread_mutex_unlock(&parsed->lock);
    return found;
}

static void publish(ParsedClasses *parsed, const JarCode *code, const uint64_t *keys) {
    pthread_mutex_lock(&parsed->lock);
    for (uint32_t i = 0; i < code->counts[SECTION_CLASSES]; i++) {
        uint32_t fresh = (uint32_t)parsed->classes.count;
        if (keys[i] && code->classes[i].damage == CLASS_SOUND &&
            map_intern(&parsed->positions, keys[i], fresh) == fresh)
            VEC_PUSH(NULL, &parsed->classes, (ParsedClass){code, i});
    }
    pthread_mutex_unlock(&parsed->lock);
}

void parsing_add_unread(CodeBuilder *builder, ClassEntry as, EntryStatus status) {
    if (status == ENTRY_OVERLONG)
        code_builder_add_damaged(builder, as, CLASS_MALFORMED, "its entry is longer than the archive declares");
    else
        code_builder_add_damaged(builder, as, CLASS_UNREADABLE, "its entry is corrupt");
}

/* Returns the key under which other jars may find the class, or 0. */
static uint64_t add_class(ParsedClasses *parsed, CodeBuilder *builder, Container *container, const StoredClass *class,
                          Buffer *contents) {
    const Entry *entry = class->entry;
    Cursor packed;
    bool is_packed = container->archive && archive_peek_packed(container->archive, entry, &packed);
    uint64_t key = 0;
    if (is_packed && !class->digests) {
        key = hash_mix(hash_bytes(class->as.name, class->as.name_length), hash_block(packed.at, cursor_left(&packed)));
        key = hash_mix(key, (entry->packed_size << 32 | entry->size) << 1 | entry->deflated);
        ParsedClass twin = find_parsed(parsed, key);
        if (twin.code) {
            code_builder_copy(builder, class->as, twin.code, twin.class_index);
            return 0;
        }
    }
    EntryStatus status = is_packed ? archive_unpack(container->archive, entry, packed, contents)
                                   : container_read(container, entry, contents);
    if (status != ENTRY_READ)
        parsing_add_unread(builder, class->as, status);
    else if (class->digests && !signature_digests_hold(class->digests, contents->items, contents->count))
        code_builder_add_damaged(builder, class->as, CLASS_TAMPERED, "it has changed since the jar was signed");
    else
        code_builder_parse(builder, class->as, contents->items, contents->count);
    return key;
}

JarCode *parsing_run(Arena *arena, ParsedClasses *parsed, CodeBuilder *builder, Container *container,
                     const StoredClasses *classes) {
    uint64_t *keys = memory_alloc(classes->count * sizeof *keys);
    Buffer contents = {0};
    code_builder_expect(builder, classes->count);
    for (size_t i = 0; i < classes->count; i++)
        keys[i] = add_class(parsed, builder, container, &classes->items[i], &contents);
    JarCode *code = code_builder_finish(arena, builder);
    publish(parsed, code, keys);
    buffer_free(&contents);
    free(keys);
    return code;
}
