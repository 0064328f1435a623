/* A table from 64-bit keys to 32-bit values, usually from a hash to a position in a vector. Keys are not checked
 * against what was hashed: among ten million names, the odds that two share a key are about one in 400,000.
 * Starts as {0}. Any number of threads may read while none writes. */
#ifndef JARCLASH_BASE_MAP_H
#define JARCLASH_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* No value, and no index of any kind. It cannot be stored. */
#define NONE UINT32_MAX

typedef struct {
    uint32_t key_low, key_high; /* halves, so that a slot is 12 bytes */
    uint32_t value_plus_one;
} MapSlot;

typedef struct {
    MapSlot *slots;
    uint32_t count, capacity;
} Map;

/* Makes room for `count` keys in all. */
void map_reserve(Map *map, size_t count);
void map_free(Map *map);
/* Whether `whole` has every key of `part`. */
bool map_is_subset(const Map *part, const Map *whole);

static inline uint32_t map_home(const Map *map, uint64_t key) {
    return (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (map->capacity - 1);
}

/* A loop over keys hides its cache misses by announcing each this many turns ahead. */
enum { MAP_LEAD = 8 };

/* Forced inline, because GCC drops a call to a function that only prefetches. */
__attribute__((always_inline)) static inline void map_foresee(const Map *map, uint64_t key) {
    if (map->capacity) __builtin_prefetch(&map->slots[map_home(map, key)]);
}

static inline MapSlot *map_slot(const Map *map, uint64_t key) {
    for (uint32_t at = map_home(map, key);; at = (at + 1) & (map->capacity - 1)) {
        MapSlot *slot = &map->slots[at];
        if (((uint64_t)slot->key_high << 32 | slot->key_low) == key || !slot->value_plus_one) return slot;
    }
}

/* NONE if absent. */
static inline uint32_t map_get(const Map *map, uint64_t key) {
    return map->capacity ? map_slot(map, key)->value_plus_one - 1 : NONE;
}

/* Returns the key's value, first storing `fresh` if it has none. */
static inline uint32_t map_intern(Map *map, uint64_t key, uint32_t fresh) {
    if (map->count >= map->capacity / 2) map_reserve(map, (size_t)map->count + 1);
    MapSlot *slot = map_slot(map, key);
    if (!slot->value_plus_one) {
        *slot = (MapSlot){(uint32_t)key, (uint32_t)(key >> 32), fresh + 1};
        map->count++;
    }
    return slot->value_plus_one - 1;
}

static inline void map_set(Map *map, uint64_t key, uint32_t value) {
    if (map_intern(map, key, value) != value) map_slot(map, key)->value_plus_one = value + 1;
}

/* Keeps the greatest value that the key has been given. */
static inline void map_raise(Map *map, uint64_t key, uint32_t value) {
    if (map_intern(map, key, value) < value) map_set(map, key, value);
}

/* For a map used as a set: true if the key is new. */
static inline bool map_add(Map *map, uint64_t key) {
    uint32_t before = map->count;
    map_intern(map, key, 0);
    return map->count != before;
}

/* For a map used to count: how often the key has been given, this time included. */
static inline uint32_t map_tally(Map *map, uint64_t key) {
    uint32_t times = map_intern(map, key, 0) + 1;
    map_set(map, key, times);
    return times;
}

static inline bool map_has(const Map *map, uint64_t key) {
    return map_get(map, key) != NONE;
}

#endif
