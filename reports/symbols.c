#include "reports/symbols.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"

static const char *primitive_name(char code) {
    static const char codes[] = "BCDFIJSZV";
    static const char *const names[] = {"byte", "char", "double", "float", "int", "long", "short", "boolean", "void"};
    const char *found = code ? strchr(codes, code) : NULL;
    return found ? names[found - codes] : NULL;
}

/* Returns what follows the type (JVMS 4.3.2), or NULL. */
static const char *add_type(Buffer *shown, const char *at, bool in_full) {
    size_t dimensions = strspn(at, "[");
    at += dimensions;
    const char *end = *at == 'L' ? strchr(at, ';') : NULL, *primitive = primitive_name(*at);
    if (!end && !primitive) return NULL;
    if (primitive) buffer_add_text(shown, primitive);
    size_t start = shown->count;
    while (end && ++at < end) {
        bool is_separator = *at == '/' || *at == '.';
        buffer_add_char(shown, (char)(is_separator ? '.' : *at));
        if (is_separator && !in_full) shown->count = start;
    }
    while (dimensions--) buffer_add_text(shown, "[]");
    return at + 1;
}

static const char *add_parameters(Buffer *shown, const char *at, bool in_full) {
    buffer_add_char(shown, *at++);
    for (const char *first = at; at && *at != ')'; at = add_type(shown, at, in_full))
        if (at != first) buffer_add_text(shown, ", ");
    buffer_add_char(shown, ')');
    return at ? at + 1 : NULL;
}

const char *symbol_show(Arena *arena, const char *symbol, bool in_full) {
    const char *member = strchr(symbol, '#'), *at = member ? strchr(member, ':') : NULL;
    if (!at) return symbol;
    Buffer shown = {0};
    buffer_add(&shown, symbol, (size_t)(at++ - symbol));
    shown.items[member - symbol] = '.';
    if (*at == '(') at = add_parameters(&shown, at, in_full);
    size_t without_type = shown.count;
    buffer_add_text(&shown, ": ");
    if (at) at = add_type(&shown, at, true);
    if (!in_full) shown.count = without_type;
    const char *text = buffer_finish(&shown, arena);
    return at && !*at ? text : symbol;
}

Strings symbols_show(Arena *arena, const ReportedFailures *failures) {
    Strings shown = {0};
    Map first_reading = {0}, ambiguous = {0};
    VEC_EACH (failure, failures) {
        const char *brief = symbol_show(arena, failure->symbol, false);
        uint32_t first = map_intern(&first_reading, hash_text(brief), (uint32_t)shown.count);
        if (!text_equal(failures->items[first].symbol, failure->symbol)) map_add(&ambiguous, hash_text(brief));
        VEC_PUSH(arena, &shown, brief);
    }
    for (size_t i = 0; ambiguous.count && i < shown.count; i++)
        if (map_has(&ambiguous, hash_text(shown.items[i])))
            shown.items[i] = symbol_show(arena, failures->items[i].symbol, true);
    map_free(&first_reading);
    map_free(&ambiguous);
    return shown;
}
