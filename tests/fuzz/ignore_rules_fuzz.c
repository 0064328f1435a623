/* The reader of .jarclash.yml, on any bytes. */
#include "policy/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    IgnoreRules rules = {0};
    Error error;
    config_read(&arena, size ? (const char *)data : "", size, "fuzz", &rules, &error);
    VEC_EACH (rule, &rules)
        if (!rule->reason) abort();
    arena_free(&arena);
    return 0;
}
