/* Any bytes as a log: they are read without a fault, and every error that is found has its text and its line. */
#include "log/log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *stream = size ? fmemopen((void *)data, size, "rb") : NULL;
    if (!stream) return 0;
    Arena arena = {0};
    Log log;
    Error error;
    log_read(&arena, stream, "input", &log, &error);
    VEC_EACH (found, &log.errors)
        if (!*found->wording.text || found->line == 0 || found->occurrences == 0) abort();
    fclose(stream);
    arena_free(&arena);
    return 0;
}
