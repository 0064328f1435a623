#include "input/twins.h"

#include "base/hash.h"

void twins_init(Twins *twins) {
    *twins = (Twins){0};
    pthread_mutex_init(&twins->lock, NULL);
}

void twins_free(Twins *twins) {
    pthread_mutex_destroy(&twins->lock);
    map_free(&twins->positions);
    VEC_FREE(&twins->classes);
}

/* All at once, so that the lock is taken once and the cache misses overlap. */
Sighting *twins_find(Twins *twins, const StoredClasses *classes) {
    Sighting *sightings = memory_zeroed(classes->count, sizeof *sightings);
    for (size_t i = 0; i < classes->count; i++) {
        const StoredClass *class = &classes->items[i];
        uint64_t sizes = (class->entry->packed_size << 32 | class->entry->size) << 1 | class->entry->deflated;
        sightings[i].key =
            hash_mix(hash_mix(hash_bytes(class->as.name, class->as.name_length), sizes), class->entry->crc);
    }
    pthread_mutex_lock(&twins->lock);
    for (size_t i = 0; i < classes->count; i++) {
        if (i + MAP_LEAD < classes->count) map_foresee(&twins->positions, sightings[i + MAP_LEAD].key);
        uint32_t position = map_get(&twins->positions, sightings[i].key);
        if (position != NONE) sightings[i].twin = twins->classes.items[position];
    }
    pthread_mutex_unlock(&twins->lock);
    return sightings;
}

void twins_offer(Twins *twins, const JarCode *code, const Sighting *sightings) {
    uint32_t count = code->counts[SECTION_CLASSES];
    pthread_mutex_lock(&twins->lock);
    map_reserve(&twins->positions, (size_t)twins->positions.count + count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + MAP_LEAD < count) map_foresee(&twins->positions, sightings[i + MAP_LEAD].key);
        uint32_t fresh = (uint32_t)twins->classes.count;
        if (sightings[i].packed_hash && code->classes[i].damage == CLASS_SOUND &&
            map_intern(&twins->positions, sightings[i].key, fresh) == fresh)
            VEC_PUSH(NULL, &twins->classes, (ParsedClass){code, i, sightings[i].packed_hash});
    }
    pthread_mutex_unlock(&twins->lock);
}
