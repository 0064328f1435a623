#include "input/parsing.h"

#include "base/hash.h"
#include "input/signature.h"

#include <pthread.h>

typedef struct {
    const JarCode *code;
    uint32_t class_index;
    uint64_t packed_hash;
} ParsedClass;

/* What is known of one class of the jar in hand. */
typedef struct {
    uint64_t key;         /* all that the directory says of it */
    ParsedClass twin;     /* of that key; it is the same class only if the packed bytes agree too */
    uint64_t packed_hash; /* 0 unless other jars may copy it */
} Sighting;

struct ParsedClasses {
    pthread_mutex_t lock;
    Map positions; /* by a Sighting's key */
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

/* All at once, so that the lock is taken once and the cache misses overlap. */
static Sighting *find_twins(ParsedClasses *parsed, const StoredClasses *classes) {
    Sighting *sightings = memory_zeroed(classes->count, sizeof *sightings);
    for (size_t i = 0; i < classes->count; i++) {
        const StoredClass *class = &classes->items[i];
        uint64_t sizes = (class->entry->packed_size << 32 | class->entry->size) << 1 | class->entry->deflated;
        sightings[i].key =
            hash_mix(hash_mix(hash_bytes(class->as.name, class->as.name_length), sizes), class->entry->crc);
    }
    pthread_mutex_lock(&parsed->lock);
    for (size_t i = 0; i < classes->count; i++) {
        if (i + MAP_LEAD < classes->count) map_foresee(&parsed->positions, sightings[i + MAP_LEAD].key);
        uint32_t position = map_get(&parsed->positions, sightings[i].key);
        if (position != NONE) sightings[i].twin = parsed->classes.items[position];
    }
    pthread_mutex_unlock(&parsed->lock);
    return sightings;
}

static void publish(ParsedClasses *parsed, const JarCode *code, const Sighting *sightings) {
    uint32_t count = code->counts[SECTION_CLASSES];
    pthread_mutex_lock(&parsed->lock);
    map_reserve(&parsed->positions, (size_t)parsed->positions.count + count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + MAP_LEAD < count) map_foresee(&parsed->positions, sightings[i + MAP_LEAD].key);
        uint32_t fresh = (uint32_t)parsed->classes.count;
        if (sightings[i].packed_hash && code->classes[i].damage == CLASS_SOUND &&
            map_intern(&parsed->positions, sightings[i].key, fresh) == fresh)
            VEC_PUSH(NULL, &parsed->classes, (ParsedClass){code, i, sightings[i].packed_hash});
    }
    pthread_mutex_unlock(&parsed->lock);
}

void parsing_add_unread(CodeBuilder *builder, ClassEntry as, EntryStatus status) {
    if (status == ENTRY_OVERLONG)
        code_builder_add_damaged(builder, as, CLASS_MALFORMED, "its entry is longer than the archive declares");
    else
        code_builder_add_damaged(builder, as, CLASS_UNREADABLE, "its entry is corrupt");
}

static void add_class(CodeBuilder *builder, Container *container, const StoredClass *class, Sighting *sighting,
                      Buffer *contents) {
    const Entry *entry = class->entry;
    Cursor packed;
    bool is_packed = container->archive && archive_peek_packed(container->archive, entry, &packed);
    if (is_packed && !class->digests) sighting->packed_hash = hash_block(packed.at, cursor_left(&packed));
    if (sighting->twin.code && sighting->twin.packed_hash == sighting->packed_hash) {
        code_builder_copy(builder, class->as, sighting->twin.code, sighting->twin.class_index);
        return;
    }
    EntryStatus status = is_packed ? archive_unpack(container->archive, entry, packed, contents)
                                   : container_read(container, entry, contents);
    if (status != ENTRY_READ)
        parsing_add_unread(builder, class->as, status);
    else if (class->digests && !signature_digests_hold(class->digests, contents->items, contents->count))
        code_builder_add_damaged(builder, class->as, CLASS_TAMPERED, "it has changed since the jar was signed");
    else
        code_builder_parse(builder, class->as, contents->items, contents->count);
}

JarCode *parsing_run(Arena *arena, ParsedClasses *parsed, CodeBuilder *builder, Container *container,
                     const StoredClasses *classes) {
    Sighting *sightings = find_twins(parsed, classes);
    Buffer contents = {0};
    code_builder_expect(builder, classes->count);
    for (size_t i = 0; i < classes->count; i++)
        add_class(builder, container, &classes->items[i], &sightings[i], &contents);
    JarCode *code = code_builder_finish(arena, builder);
    publish(parsed, code, sightings);
    buffer_free(&contents);
    free(sightings);
    return code;
}
