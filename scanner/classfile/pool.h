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
    uint32_t reference;  /* the latest that was made of it */
    uint32_t latest_use; /* for tables_use; set with `reference` */
    union {
        uint64_t hash; /* a Utf8's; or a NameAndType's selector key */
        struct {
            TypeRef type;       /* a Class's, or a member's owner */
            uint32_t signature; /* a member's, in `lists` */
        };
    };
    uint32_t selector; /* a NameAndType's or a member's */
} Constant;

typedef struct {
    CodeTables *tables;
    const uint8_t *class_bytes;
    VEC(Constant) constants;
    Ids named, members; /* the NameAndType entries, and those that refer to a field or method */
    const char *fault;  /* the first thing found wrong with the class, or NULL */
} Pool;

/* By tag: the size of an entry with its tag, and without a Utf8's text; 0 for no known tag. */
extern const uint8_t pool_entry_bytes[256];

static inline bool pool_takes_two_slots(uint8_t tag) {
    return tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE;
}

void pool_read(Pool *pool, const uint8_t *class_bytes, Cursor *cursor);
void pool_fail(Pool *pool, const char *fault);
void pool_free(Pool *pool);

#define POOL_WRONG_KIND "an instruction names the wrong kind of constant"
#define POOL_NOT_TEXT "a constant that should be text is not"

/* Entry 0, whose tag is 0, where there is no such entry. */
static inline Constant *pool_constant(const Pool *pool, uint32_t index) {
    return &pool->constants.items[index < pool->constants.count ? index : 0];
}

static inline ConstantTag pool_tag(const Pool *pool, uint32_t index) {
    return pool_constant(pool, index)->tag;
}

/* The 16 bits at `offset` in the body of an entry whose tag the caller has checked. */
static inline uint16_t pool_operand(const Pool *pool, uint32_t index, size_t offset) {
    return big_endian_u16(pool->class_bytes + pool->constants.items[index].offset + offset);
}

/* The bytes of a Utf8, without hashing them. */
static inline Cursor pool_bytes(Pool *pool, uint32_t index) {
    if (pool_tag(pool, index) == CONSTANT_UTF8)
        return cursor_over(pool->class_bytes + pool->constants.items[index].offset + 2, pool_operand(pool, index, 0));
    pool_fail(pool, POOL_NOT_TEXT);
    return cursor_over("", 0);
}

static inline bool pool_text_is(Pool *pool, uint32_t index, const char *text) {
    Cursor bytes = pool_bytes(pool, index);
    return cursor_left(&bytes) == __builtin_strlen(text) &&
           __builtin_memcmp(bytes.at, text, __builtin_strlen(text)) == 0;
}

/* Passes over `count` attributes, and gives the body of the last with this name; its `at` is NULL if there is none. */
__attribute__((always_inline)) static inline Span pool_find_attribute(Pool *pool, Cursor *cursor, uint32_t count,
                                                                      const char *name) {
    Span found = {0};
    for (; count && !cursor->failed; count--) {
        bool wanted = pool_text_is(pool, cursor_u16(cursor), name);
        size_t size = cursor_u32(cursor);
        const uint8_t *body = cursor_take(cursor, size);
        if (wanted && body) found = (Span){body, size};
    }
    return found;
}

/* Of an entry that is a Utf8. */
static inline void pool_hash_text(Pool *pool, uint32_t index) {
    Constant *constant = &pool->constants.items[index];
    constant->hash = hash_bytes(pool->class_bytes + constant->offset + 2, pool_operand(pool, index, 0));
    constant->known = 1;
}

static inline HashedText pool_text(Pool *pool, uint32_t index) {
    Cursor bytes = pool_bytes(pool, index);
    const Constant *constant = pool_constant(pool, index);
    if (constant->tag == CONSTANT_UTF8 && !constant->known) pool_hash_text(pool, index);
    return (HashedText){(const char *)bytes.at, cursor_left(&bytes), constant->hash};
}

TypeRef pool_new_type(Pool *pool, uint32_t index);

static inline TypeRef pool_type(Pool *pool, uint32_t index) {
    const Constant *constant = pool_constant(pool, index);
    return constant->tag == CONSTANT_CLASS && constant->known ? constant->type : pool_new_type(pool, index);
}

/* As pool_type, where an array will not do. */
TypeRef pool_class(Pool *pool, uint32_t index);
/* The position in `lists` of the descriptor of a NameAndType; NONE after a fault. */
uint32_t pool_signature(Pool *pool, uint32_t name_and_type);

/* Sets the entry's `reference`, unless the latest was of this kind already. */
static inline void pool_refer(Pool *pool, Constant *constant, ReferenceKind kind, TypeRef owner, uint32_t selector) {
    if (constant->known != kind + 2) {
        constant->known = (uint8_t)(kind + 2);
        constant->reference = tables_reference(pool->tables, kind, owner, selector);
        constant->latest_use = NONE;
    }
}

/* The member that an instruction of this kind names; NULL after a fault. */
static inline Constant *pool_member(Pool *pool, uint32_t index, ReferenceKind kind) {
    Constant *member = pool_constant(pool, index);
    bool fits = kind <= REF_PUT_STATIC ? member->tag == CONSTANT_FIELD
                                       : (member->tag == CONSTANT_METHOD) | (member->tag == CONSTANT_INTERFACE_METHOD);
    if (!fits) pool_fail(pool, POOL_WRONG_KIND);
    return fits ? member : NULL;
}

/* REF_SPECIAL and REF_STATIC become their _ON_INTERFACE forms where the constant says so. */
static inline void pool_refer_to_member(Pool *pool, Constant *member, ReferenceKind kind) {
    bool on_interface = member->tag == CONSTANT_INTERFACE_METHOD;
    if (kind == REF_SPECIAL) kind += on_interface * (REF_SPECIAL_ON_INTERFACE - REF_SPECIAL);
    if (kind == REF_STATIC) kind += on_interface * (REF_STATIC_ON_INTERFACE - REF_STATIC);
    pool_refer(pool, member, kind, member->type, member->selector);
}

/* The Class that an instruction of this kind names, with its reference made; NULL after a fault. */
static inline Constant *pool_refer_to_class(Pool *pool, uint32_t index, ReferenceKind kind) {
    Constant *class = pool_constant(pool, index);
    if (class->tag != CONSTANT_CLASS) pool_fail(pool, POOL_WRONG_KIND);
    TypeRef type = pool_type(pool, index);
    if (pool->fault) return NULL;
    pool_refer(pool, class, kind, type, 0);
    return class;
}

/* Records a use of the entry's latest reference, by the method whose uses start at `first_use`. */
static inline void pool_use(Pool *pool, Constant *constant, uint32_t first_use, uint32_t flags) {
    tables_use(pool->tables, first_use, &constant->latest_use, constant->reference | flags);
}

#endif
