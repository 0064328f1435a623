/* The baseline reader, on any bytes. */
#include "policy/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Baseline baseline = {0};
    Error error;
    baseline_read(&baseline, (const char *)data, size, "fuzz", &error);
    VEC_EACH (entry, &baseline.entries)
        if (baseline_find(&baseline, entry->fingerprint) != entry) abort();
    baseline_free(&baseline);
    return 0;
}
