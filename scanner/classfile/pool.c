#include "classfile/pool.h"

void pool_fail(Pool *pool, const char *fault) {
    if (!pool->fault) pool->fault = fault;
}

const uint8_t pool_entry_bytes[256] = {[CONSTANT_UTF8] = 3,           [CONSTANT_INTEGER] = 5,
                                       [CONSTANT_FLOAT] = 5,          [CONSTANT_LONG] = 9,
                                       [CONSTANT_DOUBLE] = 9,         [CONSTANT_CLASS] = 3,
                                       [CONSTANT_STRING] = 3,         [CONSTANT_FIELD] = 5,
                                       [CONSTANT_METHOD] = 5,         [CONSTANT_INTERFACE_METHOD] = 5,
                                       [CONSTANT_NAME_AND_TYPE] = 5,  [CONSTANT_METHOD_HANDLE] = 4,
                                       [CONSTANT_METHOD_TYPE] = 3,    [CONSTANT_DYNAMIC] = 5,
                                       [CONSTANT_INVOKE_DYNAMIC] = 5, [CONSTANT_MODULE] = 3,
                                       [CONSTANT_PACKAGE] = 3};

void pool_read(Pool *pool, const uint8_t *class_bytes, Cursor *cursor) {
    pool->class_bytes = class_bytes;
    pool->constants.count = pool->named.count = pool->members.count = 0;
    uint32_t count = cursor_u16(cursor);
    VEC_RESERVE(NULL, &pool->constants, (size_t)count + 1);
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
        constants[index].offset = (uint32_t)at + 1;
        constants[index].tag = tag;
        constants[index].known = 0;
        *named = *members = index;
        named += tag == CONSTANT_NAME_AND_TYPE;
        members += tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD;
        at += big_endian_u16(class_bytes + at + 1) & -(size_t)(tag == CONSTANT_UTF8);
        at += pool_entry_bytes[tag];
        /* One test passes all but an unknown tag, whose size of 0 wraps, and the two wide ones. */
        if (pool_entry_bytes[tag] - 1U < sizeof(uint64_t)) continue;
        if (!pool_takes_two_slots(tag)) {
            pool_fail(pool, "unknown kind of constant");
            return;
        }
        constants[++index] = (Constant){0};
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

TypeRef pool_new_type(Pool *pool, uint32_t index) {
    Constant *constant = pool_constant(pool, index);
    TypeRef type = constant->tag == CONSTANT_CLASS
                       ? tables_type(pool->tables, pool_text(pool, pool_operand(pool, index, 0)))
                       : NONE;
    if (type == NONE) {
        pool_fail(pool, "a constant that should name a class does not");
        return TYPE_OBJECT;
    }
    constant->known = 1;
    return constant->type = type;
}

TypeRef pool_class(Pool *pool, uint32_t index) {
    TypeRef type = pool_type(pool, index);
    if (type_dimensions(type) == 0) return type;
    pool_fail(pool, "an array stands where a class must");
    return TYPE_OBJECT;
}

uint32_t pool_signature(Pool *pool, uint32_t name_and_type) {
    uint32_t signature = NONE;
    if (pool_tag(pool, name_and_type) == CONSTANT_NAME_AND_TYPE)
        signature = tables_signature(pool->tables, pool_text(pool, pool_operand(pool, name_and_type, 2)));
    if (signature == NONE) pool_fail(pool, "malformed descriptor");
    return signature;
}
