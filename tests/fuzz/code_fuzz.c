/* Any bytes as a jar's code in the index: whatever opens can be linked. */
#include "linked.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JarCode *code = code_open(memory_copy(data, size), size);
    if (code) link_alone(code);
    code_free(code);
    return 0;
}
