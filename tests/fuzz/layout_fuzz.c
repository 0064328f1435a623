/* The reader of repositories' paths. */
#include "deploy/layout.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const char *text = arena_substring(&arena, (const char *)data, size);
    LayoutReader reader = {.arena = &arena, .root = "/nonexistent"};
    Coordinates found;
    if (layout_read(&reader, arena_printf(&arena, "/nonexistent/%s.jar", text), &found) &&
        (!found.artifact || !found.version))
        abort();
    arena_free(&arena);
    return 0;
}
