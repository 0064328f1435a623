/* Any bytes as a jar's code in the index: whatever opens can be linked. */
#include "linked.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    JarCode *code = code_open(&arena, data, size);
    if (code) link_alone(code);
    arena_free(&arena);
    return 0;
}
