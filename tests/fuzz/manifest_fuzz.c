/* Any bytes as a manifest: the sections lie within them, in order, and a fault always has a cause. */
#include "input/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Manifest manifest;
    Error error = {""};
    if (manifest_parse(&arena, (const char *)data, size, &manifest, &error) ? !manifest.count : !*error.message)
        abort();
    size_t end = 0;
    VEC_EACH (section, &manifest) {
        if (section->offset < end || (end = section->offset + section->size) > size) abort();
        if (section->attribute_count && !manifest_value(section, section->attributes[0].name)) abort();
    }
    arena_free(&arena);
    return 0;
}
