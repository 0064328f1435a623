#include "classfile/pool.h"

void pool_fail(Pool *pool, const char *fault) {
    if (!pool->fault) pool->fault = fault;
}

void pool_read(Pool *pool, const uint8_t *class_bytes, Cursor *cursor) {
    static const uint8_t body_bytes[256] = {
        [CONSTANT_INTEGER] = 4,       [CONSTANT_FLOAT] = 4,         [CONSTANT_LONG] = 8,
        [CONSTANT_DOUBLE] = 8,        [CONSTANT_CLASS] = 2,         [CONSTANT_STRING] = 2,
        [CONSTANT_FIELD] = 4,         [CONSTANT_METHOD] = 4,        [CONSTANT_INTERFACE_METHOD] = 4,
        [CONSTANT_NAME_AND_TYPE] = 4, [CONSTANT_METHOD_HANDLE] = 3, [CONSTANT_METHOD_TYPE] = 2,
        [CONSTANT_DYNAMIC] = 4,       [CONSTANT_MODULE] = 2,        [CONSTANT_INVOKE_DYNAMIC] = 4,
        [CONSTANT_PACKAGE] = 2,       [CONSTANT_UTF8] = 2};
    pool->class_bytes = class_bytes;
    pool->constants.count = 0;
    uint32_t count = cursor_u16(cursor);
    VEC_RESERVE(NULL, &pool->constants, (size_t)count + 1);
    pool->named.count = pool->members.count = 0;
    VEC_RESERVE(NULL, &pool->named, (size_t)count + 1);
    VEC_RESERVE(NULL, &pool->members, (size_t)count + 1);
    uint32_t *named = pool->named.items, *members = pool->members.items;
    Constant *constants = pool->constants.items;
    constants[0] = (Constant){0};
    size_t at = (size_t)(cursor->at - class_bytes), start = at, size = (size_t)(cursor->end - class_bytes);
    /* No entry is shorter than three bytes, so one test covers the tag and a text's length. */
    uint32_t index = 1;
    for (; index < count && at + 3 <= size; index++) {
        uint8_t tag = class_bytes[at];
        if (body_bytes[tag] == 0) {
            pool_fail(pool, "unknown kind of constant");
            return;
        }
        constants[index].offset = (uint32_t)at + 1;
        constants[index].tag = tag;
        constants[index].known = 0;
        constants[index].is_own_field = false;
        constants[index].latest_use = NONE;
        *named = *members = index;
        named += tag == CONSTANT_NAME_AND_TYPE;
        members += tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD;
        at += 1 + (size_t)body_bytes[tag] + (big_endian_u16(class_bytes + at + 1) & -(size_t)(tag == CONSTANT_UTF8));
        if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) constants[++index] = (Constant){0};
    }
    cursor_take(cursor, index < count ? SIZE_MAX : at - start);
    if (cursor->failed) return;
    pool->constants.count = count;
    pool->named.count = (size_t)(named - pool->named.items);
    pool->members.count = (size_t)(members - pool->members.items);
}

void pool_free(Pool *pool) {
    VEC_FREE(&pool->constants);
    VEC_FREE(&pool->named);
    VEC_FREE(&pool->members);
}

TypeRef pool_type(Pool *pool, uint32_t index) {
    if (pool_tag(pool, index) == CONSTANT_CLASS) {
        Constant *constant = &pool->constants.items[index];
        if (!constant->known) {
            constant->type = tables_type(pool->tables, pool_text(pool, pool_operand(pool, index, 0)));
            constant->known = 1;
        }
        if (constant->type != NONE) return constant->type;
    }
    pool_fail(pool, "a constant that should name a class does not");
    return TYPE_OBJECT;
}

TypeRef pool_class(Pool *pool, uint32_t index) {
    TypeRef type = pool_type(pool, index);
    if (type_dimensions(type) == 0) return type;
    pool_fail(pool, "an array stands where a class must");
    return TYPE_OBJECT;
}

uint32_t pool_selector(Pool *pool, uint32_t name_index, uint32_t descriptor_index) {
    uint32_t selector = tables_selector(pool->tables, pool_text(pool, name_index), pool_text(pool, descriptor_index));
    if (selector == NONE) pool_fail(pool, "malformed descriptor");
    return selector;
}

uint32_t pool_signature(Pool *pool, uint32_t name_and_type) {
    uint32_t signature = NONE;
    if (pool_tag(pool, name_and_type) == CONSTANT_NAME_AND_TYPE)
        signature = tables_signature(pool->tables, pool_text(pool, pool_operand(pool, name_and_type, 2)));
    if (signature == NONE) pool_fail(pool, "malformed descriptor");
    return signature;
}

void pool_foresee_selector(Pool *pool, uint32_t name_index, uint32_t descriptor_index) {
    HashedText name = pool_text(pool, name_index), descriptor = pool_text(pool, descriptor_index);
    tables_foresee(&pool->tables->selector_positions, tables_selector_key(name, descriptor));
    tables_foresee(&pool->tables->text_positions, name.hash);
    tables_foresee(&pool->tables->signature_positions, descriptor.hash);
}

void pool_foresee_members(Pool *pool) {
    VEC_EACH (index, &pool->named)
        pool_foresee_selector(pool, pool_operand(pool, *index, 0), pool_operand(pool, *index, 2));
}

static bool declares_instance_field(const CodeTables *tables, const CodeClass *class, uint32_t selector) {
    enum { MOST_FIELDS_SEARCHED = 64 };
    for (uint32_t i = 0; i < class->field_count && i < MOST_FIELDS_SEARCHED; i++) {
        const Member *field = &tables->members.items[class->first_member + i];
        if (field->selector == selector) return !(field->flags & ACC_STATIC);
    }
    return false;
}

void pool_prepare_members(Pool *pool, const CodeClass *class) {
    const CodeTables *tables = pool->tables;
    VEC_EACH (index, &pool->named) {
        uint32_t selector = pool_selector(pool, pool_operand(pool, *index, 0), pool_operand(pool, *index, 2));
        if (selector == NONE) return;
        pool->constants.items[*index].selector = selector;
        __builtin_prefetch(&tables->selectors.items[selector]);
    }
    VEC_EACH (index, &pool->members) {
        uint32_t name_and_type = pool_operand(pool, *index, 2);
        if (pool_tag(pool, name_and_type) != CONSTANT_NAME_AND_TYPE) {
            pool_fail(pool, "a member has no name and type");
            return;
        }
        Constant *member = &pool->constants.items[*index];
        member->type = pool_type(pool, pool_operand(pool, *index, 0));
        member->selector = pool->constants.items[name_and_type].selector;
        member->signature = tables->selectors.items[member->selector].signature;
        __builtin_prefetch(&tables->lists.items[member->signature]);
        member->is_own_field = member->tag == CONSTANT_FIELD && member->type == class->type &&
                               declares_instance_field(tables, class, member->selector);
        if (member->is_own_field) continue;
        tables_foresee(&tables->reference_positions,
                       tables_reference_key(REF_KIND_COUNT, member->type, member->selector));
    }
}

static uint32_t member_reference(Pool *pool, uint32_t index, ReferenceKind kind) {
    ConstantTag tag = pool_tag(pool, index);
    bool wants_field = kind <= REF_PUT_STATIC;
    if (wants_field ? tag != CONSTANT_FIELD : tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD) return NONE;
    if (tag == CONSTANT_INTERFACE_METHOD && kind == REF_SPECIAL) kind = REF_SPECIAL_ON_INTERFACE;
    if (tag == CONSTANT_INTERFACE_METHOD && kind == REF_STATIC) kind = REF_STATIC_ON_INTERFACE;
    return tables_reference(pool->tables, kind, pool->constants.items[index].type,
                            pool->constants.items[index].selector);
}

uint32_t pool_new_reference(Pool *pool, uint32_t index, ReferenceKind kind) {
    uint32_t reference = NONE;
    if (kind < REF_NEW)
        reference = member_reference(pool, index, kind);
    else if (pool_tag(pool, index) == CONSTANT_CLASS)
        reference = tables_reference(pool->tables, kind, pool_type(pool, index), 0);
    if (reference == NONE) {
        pool_fail(pool, "an instruction names the wrong kind of constant");
        return NONE;
    }
    pool->constants.items[index].known = (uint8_t)(kind + 2);
    pool->constants.items[index].reference = reference;
    return reference;
}
