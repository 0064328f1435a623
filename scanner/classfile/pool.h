/* One class's constant pool (JVMS 4.4). An entry becomes a reference only when an instruction uses it, so the
 * class constants that compilers leave behind break nothing.
 *
 * Asking for an entry that is not of the expected kind sets `fault` and gives a harmless stand-in. */
#ifndef JARCLASH_CLASSFILE_POOL_H
#define JARCLASH_CLASSFILE_POOL_H

#include "base/cursor.h"
#include "classfile/tables.h"

typedef enum {
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT,
    CONSTANT_LONG,
    CONSTANT_DOUBLE,
    CONSTANT_CLASS,
    CONSTANT_STRING,
    CONSTANT_FIELD,
    CONSTANT_METHOD,
    CONSTANT_INTERFACE_METHOD,
    CONSTANT_NAME_AND_TYPE,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE,
    CONSTANT_DYNAMIC,
    CONSTANT_INVOKE_DYNAMIC,
    CONSTANT_MODULE,
    CONSTANT_PACKAGE,
} ConstantTag;

typedef struct {
    uint32_t offset; /* of its body, which pool_read has checked to lie within the class */
    uint8_t tag;
    uint8_t known;       /* 0 until it is asked for, then 1; 2 plus the kind once it has a reference */
    bool is_own_field;   /* an instance field that this class declares, which cannot fail to link and leads nowhere */
    uint64_t hash;       /* of a Utf8 */
    TypeRef type;        /* a Class's, or a member's owner */
    uint32_t selector;   /* a NameAndType's or a member's */
    uint32_t signature;  /* a member's, in `lists` */
    uint32_t reference;  /* a Class's or a member's latest */
    uint32_t latest_use; /* a hint for tables_use, which any value suits */
} Constant;

typedef struct {
    CodeTables *tables;
    const uint8_t *class_bytes;
    VEC(Constant) constants;
    Ids named, members; /* the NameAndType entries, and those that refer to a field or method */
    const char *fault;  /* the first thing found wrong with the class, or NULL */
} Pool;

void pool_read(Pool *pool, const uint8_t *class_bytes, Cursor *cursor);
void pool_fail(Pool *pool, const char *fault);
void pool_free(Pool *pool);

/* Before any member is referred to: the first announces lookups that the second makes. Work between them is free. */
void pool_foresee_members(Pool *pool);
void pool_prepare_members(Pool *pool, const CodeClass *class);
void pool_foresee_selector(Pool *pool, uint32_t name_index, uint32_t descriptor_index);

/* 0 where there is no such entry. */
static inline ConstantTag pool_tag(const Pool *pool, uint32_t index) {
    return index < pool->constants.count ? pool->constants.items[index].tag : 0;
}

/* The 16 bits at `offset` in the body of an entry whose tag the caller has checked. */
static inline uint16_t pool_operand(const Pool *pool, uint32_t index, size_t offset) {
    return big_endian_u16(pool->class_bytes + pool->constants.items[index].offset + offset);
}

/* The bytes of a Utf8, without hashing them. */
static inline Cursor pool_bytes(Pool *pool, uint32_t index) {
    if (pool_tag(pool, index) == CONSTANT_UTF8)
        return cursor_over(pool->class_bytes + pool->constants.items[index].offset + 2, pool_operand(pool, index, 0));
    pool_fail(pool, "a constant that should be text is not");
    return cursor_over("", 0);
}

static inline bool pool_text_is(Pool *pool, uint32_t index, const char *text) {
    Cursor bytes = pool_bytes(pool, index);
    return cursor_left(&bytes) == __builtin_strlen(text) &&
           __builtin_memcmp(bytes.at, text, __builtin_strlen(text)) == 0;
}

static inline HashedText pool_text(Pool *pool, uint32_t index) {
    Cursor bytes = pool_bytes(pool, index);
    HashedText text = {(const char *)bytes.at, cursor_left(&bytes), 0};
    if (pool_tag(pool, index) != CONSTANT_UTF8) return text;
    Constant *constant = &pool->constants.items[index];
    if (!constant->known) constant->hash = hash_bytes(text.bytes, text.length);
    constant->known = 1;
    text.hash = constant->hash;
    return text;
}

TypeRef pool_type(Pool *pool, uint32_t index);
/* As pool_type, where an array will not do. */
TypeRef pool_class(Pool *pool, uint32_t index);
/* NONE after a fault. */
uint32_t pool_selector(Pool *pool, uint32_t name_index, uint32_t descriptor_index);
/* The position in `lists` of the descriptor of a NameAndType; NONE after a fault. */
uint32_t pool_signature(Pool *pool, uint32_t name_and_type);

uint32_t pool_new_reference(Pool *pool, uint32_t index, ReferenceKind kind);

/* The reference that an instruction of this kind makes to a Class or a member; NONE after a fault. REF_SPECIAL and
 * REF_STATIC become their _ON_INTERFACE forms where the constant says so. */
static inline uint32_t pool_reference(Pool *pool, uint32_t index, ReferenceKind kind) {
    if (index < pool->constants.count && pool->constants.items[index].known == kind + 2)
        return pool->constants.items[index].reference;
    return pool_new_reference(pool, index, kind);
}

/* Records a use on behalf of an entry that exists. */
static inline void pool_use(Pool *pool, uint32_t index, uint32_t first_use, Use use) {
    tables_use(pool->tables, first_use, &pool->constants.items[index].latest_use, use);
}

#endif
