#include "classfile/append.h"

#include <string.h>

typedef struct {
    const JarCode *code;
    uint32_t starts[SECTION_COUNT]; /* where each of its sections now starts in the tables */
    uint32_t *types;                /* by its type: the tables' own */
} Shift;

/* Adds the items as they are, and gives the first one's position. */
#define EXTEND(vec, from, added)                                                                                       \
    (VEC_RESERVE(NULL, vec, (size_t)(added) + 1), memcpy((vec)->items + (vec)->count, from, (added) * sizeof *(from)), \
     (uint32_t)(((vec)->count += (added)) - (added)))

static TypeRef shifted_type(const Shift *shift, TypeRef type) {
    return type == NONE ? NONE : (type - type_index(type)) | shift->types[type_index(type)];
}

static void match_types(Shift *shift, CodeTables *tables) {
    for (uint32_t i = 0; i < shift->code->counts[SECTION_TYPES]; i++) {
        CodeType type = shift->code->types[i];
        type.name += shift->starts[SECTION_TEXT];
        shift->types[i] =
            i < TYPE_BUILT_IN_COUNT ? i : map_intern(&tables->type_positions, type.hash, (uint32_t)tables->types.count);
        if (shift->types[i] == tables->types.count) VEC_PUSH(NULL, &tables->types, type);
    }
}

/* From the original, since several selectors may share one list. */
static void shift_list(const Shift *shift, CodeTables *tables, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++)
        tables->lists.items[shift->starts[SECTION_LISTS] + i] = shifted_type(shift, shift->code->lists[i]);
}

static void shift_class(const Shift *shift, CodeTables *tables, CodeClass *class) {
    shift_list(shift, tables, class->first_listed, code_listed_count(class));
    class->type = shifted_type(shift, class->type);
    class->super = shifted_type(shift, class->super);
    class->nest_host = shifted_type(shift, class->nest_host);
    class->first_listed += shift->starts[SECTION_LISTS];
    class->first_member += shift->starts[SECTION_MEMBERS];
    class->first_use += shift->starts[SECTION_USES];
    class->first_check += shift->starts[SECTION_CHECKS];
    class->damage_reason += shift->starts[SECTION_TEXT];
}

static void shift_selector(const Shift *shift, CodeTables *tables, Selector *selector) {
    shift_list(shift, tables, selector->signature + 1, shift->code->lists[selector->signature] & SIGNATURE_COUNT_MASK);
    selector->name += shift->starts[SECTION_TEXT];
    selector->signature += shift->starts[SECTION_LISTS];
}

static void shift_reference(const Shift *shift, Reference *reference) {
    reference->owner = reference->kind == REF_RETURNED_TEXT ? reference->owner + shift->starts[SECTION_TEXT]
                                                            : shifted_type(shift, reference->owner);
    if (reference_is_member(*reference)) reference->selector += shift->starts[SECTION_SELECTORS];
}

static void shift_check(const Shift *shift, VerifierCheck *check) {
    check->from = shifted_type(shift, check->from);
    check->to =
        check->to & CHECK_PROTECTED ? check->to + shift->starts[SECTION_REFERENCES] : shifted_type(shift, check->to);
}

static void shift_records(const Shift *shift, CodeTables *tables) {
    const uint32_t *starts = shift->starts;
    for (size_t i = starts[SECTION_CLASSES]; i < tables->classes.count; i++)
        shift_class(shift, tables, &tables->classes.items[i]);
    for (size_t i = starts[SECTION_SELECTORS]; i < tables->selectors.count; i++)
        shift_selector(shift, tables, &tables->selectors.items[i]);
    for (size_t i = starts[SECTION_REFERENCES]; i < tables->references.count; i++)
        shift_reference(shift, &tables->references.items[i]);
    for (size_t i = starts[SECTION_CHECKS]; i < tables->checks.count; i++) shift_check(shift, &tables->checks.items[i]);
    for (size_t i = starts[SECTION_USES]; i < tables->uses.count; i++)
        tables->uses.items[i] += starts[SECTION_REFERENCES];
    for (size_t i = starts[SECTION_MEMBERS]; i < tables->members.count; i++) {
        tables->members.items[i].selector += starts[SECTION_SELECTORS];
        tables->members.items[i].first_use += starts[SECTION_USES];
    }
}

void append_code(CodeTables *tables, const JarCode *code) {
    const uint32_t *counts = code->counts;
    Shift shift = {.code = code, .types = memory_alloc(counts[SECTION_TYPES] * sizeof *shift.types)};
    shift.starts[SECTION_CLASSES] = EXTEND(&tables->classes, code->classes, counts[SECTION_CLASSES]);
    shift.starts[SECTION_SELECTORS] = EXTEND(&tables->selectors, code->selectors, counts[SECTION_SELECTORS]);
    shift.starts[SECTION_REFERENCES] = EXTEND(&tables->references, code->references, counts[SECTION_REFERENCES]);
    shift.starts[SECTION_MEMBERS] = EXTEND(&tables->members, code->members, counts[SECTION_MEMBERS]);
    shift.starts[SECTION_CHECKS] = EXTEND(&tables->checks, code->checks, counts[SECTION_CHECKS]);
    shift.starts[SECTION_USES] = EXTEND(&tables->uses, code->uses, counts[SECTION_USES]);
    shift.starts[SECTION_LISTS] = EXTEND(&tables->lists, code->lists, counts[SECTION_LISTS]);
    shift.starts[SECTION_TEXT] = EXTEND(&tables->text, code->text, counts[SECTION_TEXT]);
    match_types(&shift, tables);
    shift_records(&shift, tables);
    free(shift.types);
}
