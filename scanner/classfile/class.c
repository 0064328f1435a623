#include "classfile/class.h"

#include <string.h>

#define CLASS_MAGIC UINT32_C(0xcafebabe)

enum { FIRST_VERSION_WITH_NESTS = 55, FIRST_VERSION_WITH_PERMITS = 61, FEW_MEMBERS = 12, MEMBER_HEAD_BYTES = 8 };

static uint16_t read_class_list(Pool *pool, Cursor *cursor) {
    uint16_t count = cursor_u16(cursor);
    for (uint32_t i = 0; i < count; i++) {
        TypeRef listed = pool_class(pool, cursor_u16(cursor));
        VEC_PUSH(NULL, &pool->tables->lists, listed);
    }
    return count;
}

static uint16_t read_members(ClassReader *reader, Cursor *from, bool methods) {
    Pool *pool = &reader->pool;
    Cursor cursor = *from;
    uint16_t count = cursor_u16(&cursor);
    for (uint32_t i = 0; i < count && !pool->fault; i++) {
        const uint8_t *head = cursor_take(&cursor, MEMBER_HEAD_BYTES);
        if (!head) break;
        VEC_PUSH(NULL, &pool->tables->members, (Member){.flags = big_endian_u16(head)});
        selectors_ask(&reader->selectors, big_endian_u16(head + 2), big_endian_u16(head + 4));
        Span code = pool_find_attribute(pool, &cursor, big_endian_u16(head + 6), "Code");
        if (methods) VEC_PUSH(NULL, &reader->method_bodies, code);
    }
    *from = cursor;
    return count;
}

static void name_members(ClassReader *reader, const CodeClass *class, bool with_bodies) {
    Pool *pool = &reader->pool;
    size_t declared = reader->selectors.namings.count, named = with_bodies ? pool->named.count : 0;
    for (size_t i = 0; i < named; i++)
        selectors_ask(&reader->selectors, pool_operand(pool, pool->named.items[i], 0),
                      pool_operand(pool, pool->named.items[i], 2));
    selectors_resolve(&reader->selectors, pool);
    if (pool->fault) return;
    const Naming *namings = reader->selectors.namings.items;
    for (size_t i = 0; i < declared; i++) {
        Member *member = &pool->tables->members.items[class->first_member + i];
        member->selector = namings[i].selector;
        member->key = (uint32_t)namings[i].key;
        __builtin_prefetch(&pool->tables->selectors.items[member->selector]);
    }
    for (size_t i = 0; i < named; i++) {
        Constant *constant = &pool->constants.items[pool->named.items[i]];
        constant->selector = namings[declared + i].selector;
        constant->hash = namings[declared + i].key;
        __builtin_prefetch(&pool->tables->selectors.items[constant->selector]);
    }
}

static void mark_own_fields(ClassReader *reader, const CodeClass *class, bool marked) {
    for (uint32_t i = 0; i < class->field_count; i++) {
        uint64_t key = reader->selectors.namings.items[i].key;
        bool is_static = reader->pool.tables->members.items[class->first_member + i].flags & ACC_STATIC;
        reader->own_fields[key % OWN_FIELD_SLOTS] = marked && !is_static ? key : 0;
    }
}

/* Readies the constants that refer to members, and fetches what the instructions that use them will need. */
static void prepare_references(ClassReader *reader, const CodeClass *class) {
    Pool *pool = &reader->pool;
    const CodeTables *tables = pool->tables;
    mark_own_fields(reader, class, true);
    VEC_EACH (index, &pool->members) {
        const Constant *named = pool_constant(pool, pool_operand(pool, *index, 2));
        if (named->tag != CONSTANT_NAME_AND_TYPE) {
            pool_fail(pool, "a member has no name and type");
            break;
        }
        Constant *member = &pool->constants.items[*index];
        member->type = pool_type(pool, pool_operand(pool, *index, 0));
        member->selector = named->selector;
        member->signature = tables->selectors.items[member->selector].signature;
        member->is_own_field =
            (member->type == class->type) & (reader->own_fields[named->hash % OWN_FIELD_SLOTS] == named->hash);
        __builtin_prefetch(&tables->lists.items[member->signature]);
        __builtin_prefetch(tables_reference_slot(tables, REF_GET_FIELD, member->type, member->selector));
    }
    mark_own_fields(reader, class, false);
}

static void read_bootstraps(ClassReader *reader, Cursor attribute) {
    for (uint32_t count = cursor_u16(&attribute); count && !attribute.failed; count--) {
        VEC_PUSH(NULL, &reader->body.bootstraps, attribute);
        cursor_u16(&attribute);
        cursor_take(&attribute, (size_t)cursor_u16(&attribute) * 2);
    }
}

/* The three lists stand together in `lists`, so the interfaces are read only now, beside the other two. */
static void read_attributes(ClassReader *reader, Cursor *cursor, Cursor interfaces, CodeClass *class) {
    Pool *pool = &reader->pool;
    Cursor nest_members = cursor_over("", 0), permitted = nest_members;
    bool has_nests = class->version >= FIRST_VERSION_WITH_NESTS;
    for (uint32_t count = cursor_u16(cursor); count && !cursor->failed; count--) {
        uint32_t name = cursor_u16(cursor);
        Cursor body = cursor_slice(cursor, cursor_u32(cursor));
        if (pool_text_is(pool, name, "BootstrapMethods")) read_bootstraps(reader, body);
        if (has_nests && pool_text_is(pool, name, "NestHost")) class->nest_host = pool_class(pool, cursor_u16(&body));
        if (has_nests && pool_text_is(pool, name, "NestMembers")) nest_members = body;
        if (class->version >= FIRST_VERSION_WITH_PERMITS && pool_text_is(pool, name, "PermittedSubclasses"))
            permitted = body;
    }
    class->first_listed = (uint32_t)pool->tables->lists.count;
    class->interface_count = read_class_list(pool, &interfaces);
    class->nest_member_count = read_class_list(pool, &nest_members);
    class->permitted_count = read_class_list(pool, &permitted);
}

static void read_bodies(ClassReader *reader, const CodeClass *class, size_t class_bytes) {
    CodeTables *tables = reader->pool.tables;
    reader->body.pool = &reader->pool;
    reader->body.extends_object = class->super == TYPE_OBJECT;
    frames_start_class(&reader->body.frames, &reader->pool, class, class_bytes);
    for (uint32_t i = 0; i < class->method_count && !reader->pool.fault; i++) {
        Member *method = &tables->members.items[class->first_member + class->field_count + i];
        method->first_use = (uint32_t)tables->uses.count;
        if (reader->method_bodies.items[i].at) body_read(&reader->body, method, reader->method_bodies.items[i]);
        size_t use_count = tables->uses.count - method->first_use;
        if (use_count > UINT16_MAX) pool_fail(&reader->pool, "a method refers to more than 65,535 things");
        method->use_count = (uint16_t)use_count;
    }
}

/* Keys are uniformly random, so dealing them into as many buckets as there are members leaves little to insert. */
static void deal_members(ClassReader *reader, Member *members, uint32_t count) {
    reader->sorting.count = 0;
    VEC_RESERVE(NULL, &reader->sorting, count);
    memcpy(reader->sorting.items, members, count * sizeof *members);
    uint32_t *starts = reader->bucket_starts;
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) starts[((uint64_t)members[i].key * count >> 32) + 1]++;
    for (uint32_t i = 1; i < count; i++) starts[i] += starts[i - 1];
    for (const Member *each = reader->sorting.items; each < reader->sorting.items + count; each++)
        members[starts[(uint64_t)each->key * count >> 32]++] = *each;
}

static void sort_members(ClassReader *reader, uint32_t first, uint32_t count) {
    if (count < 2) return;
    Member *members = reader->pool.tables->members.items + first;
    if (count > FEW_MEMBERS) deal_members(reader, members, count);
    for (uint32_t i = 1; i < count; i++) {
        Member moved = members[i];
        uint32_t at = i;
        for (; at > 0 && members[at - 1].key > moved.key; at--) members[at] = members[at - 1];
        members[at] = moved;
    }
}

/* A sum, so that the order of members and interfaces does not count. */
static uint64_t hash_api(const CodeTables *tables, const CodeClass *class) {
    uint64_t sum =
        hash_mix(class->super == NONE ? 0 : tables->types.items[class->super].hash, class->flags & LINKAGE_FLAGS);
    for (uint32_t i = 0; i < class->interface_count; i++)
        sum += tables->types.items[tables->lists.items[class->first_listed + i]].hash;
    uint32_t initializer = (uint32_t)code_selector_key("<clinit>", "()V");
    for (size_t i = class->first_member; i < tables->members.count; i++) {
        const Member *member = &tables->members.items[i];
        bool counts = flags_are_api(member->flags) & (member->key != initializer);
        sum += counts ? hash_mix(member->key, member->flags & LINKAGE_FLAGS) : 0;
    }
    return sum;
}

const char *class_read(ClassReader *reader, CodeTables *tables, Cursor bytes, bool with_bodies, CodeClass *class) {
    Pool *pool = &reader->pool;
    pool->tables = tables;
    pool->fault = NULL;
    reader->method_bodies.count = reader->body.bootstraps.count = reader->selectors.namings.count = 0;
    Cursor cursor = bytes;
    if (cursor_u32(&cursor) != CLASS_MAGIC) return "not a class file";
    cursor_u16(&cursor); /* minor_version */
    class->version = cursor_u16(&cursor);
    pool_read(pool, bytes.at, &cursor);

    class->flags = cursor_u16(&cursor);
    class->type = pool_class(pool, cursor_u16(&cursor));
    uint32_t super = cursor_u16(&cursor);
    class->super = super == 0 && class->type == TYPE_OBJECT ? NONE : pool_class(pool, super);
    Cursor interfaces = cursor;
    cursor_take(&cursor, (size_t)cursor_u16(&cursor) * 2);
    class->field_count = read_members(reader, &cursor, false);
    class->method_count = read_members(reader, &cursor, true);
    if (!pool->fault) read_attributes(reader, &cursor, interfaces, class);
    if (cursor.failed) return "truncated class file";
    if (cursor_left(&cursor)) pool_fail(pool, "extra bytes at the end of the class file");
    if (!pool->fault) name_members(reader, class, with_bodies);
    if (with_bodies && !pool->fault) prepare_references(reader, class);
    if (with_bodies && !pool->fault) read_bodies(reader, class, cursor_left(&bytes));
    if (pool->fault) return pool->fault;
    sort_members(reader, class->first_member, class->field_count);
    sort_members(reader, class->first_member + class->field_count, class->method_count);
    class->api_hash = hash_api(tables, class);
    return NULL;
}

void class_reader_free(ClassReader *reader) {
    pool_free(&reader->pool);
    selectors_free(&reader->selectors);
    VEC_FREE(&reader->method_bodies);
    VEC_FREE(&reader->sorting);
    body_free(&reader->body);
}
