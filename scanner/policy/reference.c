#include "policy/reference.h"

#include "base/escape.h"
#include "base/hash.h"

#include <string.h>

const char *reference_key(Arena *arena, const ReportedFailure *failure) {
    Buffer key = {0};
    buffer_printf(&key, "%s ", failure->kind);
    for (const char *at = failure->caller; *at;) {
        size_t digits = *at == '$' ? strspn(at + 1, "0123456789") : 0;
        if (!digits) buffer_add_char(&key, *at);
        at += digits + 1;
    }
    buffer_printf(&key, " -> %s", failure->symbol);
    const char *printable = escape_text(arena, ESCAPE_TERMINAL, buffer_text(&key));
    buffer_free(&key);
    return printable;
}

void references_add(ReferenceSet *set, const char *key, bool reachable) {
    map_add(set, hash_mix(hash_text(key), false));
    if (reachable) map_add(set, hash_mix(hash_text(key), true));
}

ReportedFailures references_beyond(Arena *arena, const ReferenceSet *set, const ReportedFailures *failures) {
    ReportedFailures beyond = {0};
    Arena scratch = {0};
    VEC_EACH (failure, failures)
        if (!map_has(set, hash_mix(hash_text(reference_key(&scratch, failure)), failure->reachable)))
            VEC_PUSH(arena, &beyond, *failure);
    arena_free(&scratch);
    return beyond;
}
