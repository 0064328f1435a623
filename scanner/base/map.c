#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

void map_reserve(Map *map, size_t count) {
    size_t capacity = map->capacity ? map->capacity : 16;
    while (capacity / 2 < count) capacity *= 2;
    if (capacity == map->capacity) return;
    if (capacity > UINT32_MAX) memory_exhausted();
    Map grown = {memory_zeroed(capacity, sizeof(MapSlot)), map->count, (uint32_t)capacity};
    for (uint32_t i = 0; i < map->capacity; i++) {
        MapSlot slot = map->slots[i];
        if (slot.value_plus_one) *map_slot(&grown, (uint64_t)slot.key_high << 32 | slot.key_low) = slot;
    }
    free(map->slots);
    *map = grown;
}

void map_free(Map *map) {
    free(map->slots);
    *map = (Map){0};
}

bool map_is_subset(const Map *part, const Map *whole) {
    for (uint32_t i = 0; i < part->capacity; i++) {
        MapSlot slot = part->slots[i];
        if (slot.value_plus_one && !map_has(whole, (uint64_t)slot.key_high << 32 | slot.key_low)) return false;
    }
    return true;
}
