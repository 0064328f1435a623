#include "classfile/constants.h"

#include "base/text.h"
#include "classfile/opcodes.h"

enum { HANDLE_NEW = 8, MAX_NAMED_CLASS_BYTES = 255, MAX_IDENTIFIER_BYTES = 64 };

/* A bootstrap method may have 65,535 arguments and serve as many call sites; real ones have a few. */
enum { MAX_BOOTSTRAP_ARGUMENTS = 512 };

static void use_class(BodyReader *reader, uint32_t index, ReferenceKind kind, uint32_t flags) {
    Constant *class = pool_refer_to_class(reader->pool, index, kind);
    if (class) pool_use(reader->pool, class, reader->first_use, flags);
}

/* For a reference that the constant implies without being a Class or a member. */
static void use_implied(BodyReader *reader, uint32_t index, ReferenceKind kind, TypeRef owner, uint32_t flags) {
    Constant *constant = pool_constant(reader->pool, index);
    pool_refer(reader->pool, constant, kind, owner, 0);
    pool_use(reader->pool, constant, reader->first_use, flags);
}

/* Gives the handle's member, or NULL after a fault. */
static const Constant *use_handle(BodyReader *reader, uint32_t index, uint32_t flags) {
    static const ReferenceKind kinds[] = {REF_GET_FIELD, REF_GET_STATIC, REF_PUT_FIELD, REF_PUT_STATIC, REF_VIRTUAL,
                                          REF_STATIC,    REF_SPECIAL,    REF_SPECIAL,   REF_INTERFACE};
    Pool *pool = reader->pool;
    uint32_t kind = pool_tag(pool, index) == CONSTANT_METHOD_HANDLE ? pool_operand(pool, index, 0) >> 8 : 0;
    if (kind < 1 || kind > COUNT_OF(kinds)) {
        pool_fail(pool, "malformed method handle");
        return NULL;
    }
    Constant *member = pool_member(pool, pool_operand(pool, index, 1), kinds[kind - 1]);
    if (!member) return NULL;
    pool_refer_to_member(pool, member, kinds[kind - 1]);
    if (kind == HANDLE_NEW) use_implied(reader, index, REF_NEW, member->type, flags);
    pool_use(pool, member, reader->first_use, flags);
    return member;
}

/* Gives the bootstrap method, or NULL after a fault. */
static const Constant *use_bootstrap(BodyReader *reader, uint32_t dynamic_index, uint32_t flags) {
    Pool *pool = reader->pool;
    uint32_t position = pool_operand(pool, dynamic_index, 0);
    if (position >= reader->bootstraps.count) {
        pool_fail(pool, "a dynamic constant has no bootstrap method");
        return NULL;
    }
    Cursor entry = reader->bootstraps.items[position];
    const Constant *method = use_handle(reader, cursor_u16(&entry), flags);
    uint32_t count = cursor_u16(&entry);
    for (uint32_t i = 0; i < count && i < MAX_BOOTSTRAP_ARGUMENTS; i++) {
        uint32_t argument = cursor_u16(&entry);
        if (pool_tag(pool, argument) == CONSTANT_METHOD_HANDLE) use_handle(reader, argument, flags | USE_IN_LAMBDA);
        if (pool_tag(pool, argument) == CONSTANT_CLASS) use_class(reader, argument, REF_CLASS, flags);
    }
    return method;
}

static bool is_name_character(uint8_t c) {
    return (uint8_t)((c | 0x20) - 'a') < 26 || (uint8_t)(c - '0') < 10 || c == '_' || c == '$';
}

/* "org.example.Thing" is how code names a class that it will load by reflection. */
static void use_if_class_name(BodyReader *reader, uint32_t index, uint32_t flags) {
    Cursor text = pool_bytes(reader->pool, pool_operand(reader->pool, index, 0));
    size_t length = cursor_left(&text), simple_name = 0;
    if (length > MAX_NAMED_CLASS_BYTES) return;
    char slashed[MAX_NAMED_CLASS_BYTES];
    for (size_t i = 0; i < length; i++) {
        uint8_t c = text.at[i];
        if (c == '.')
            simple_name = i + 1;
        else if (!is_name_character(c))
            return;
        slashed[i] = (char)(c == '.' ? '/' : c);
    }
    if (simple_name < 2 || simple_name == length || (uint8_t)(text.at[simple_name] - 'A') >= 26) return;
    use_implied(reader, index, REF_NAMED, tables_class_type(reader->pool->tables, tables_hashed(slashed, length)),
                flags);
}

TypeRef constants_load(BodyReader *reader, uint32_t index, uint32_t flags) {
    Pool *pool = reader->pool;
    switch (pool_tag(pool, index)) {
    case CONSTANT_STRING: use_if_class_name(reader, index, flags); return TYPE_STRING;
    case CONSTANT_CLASS: use_class(reader, index, REF_LITERAL, flags); return TYPE_CLASS;
    case CONSTANT_METHOD_HANDLE: use_handle(reader, index, flags | USE_IN_LAMBDA); return SLOT_OTHER;
    case CONSTANT_DYNAMIC: use_bootstrap(reader, index, flags); return SLOT_OTHER;
    default: return SLOT_OTHER;
    }
}

uint32_t constants_link_call_site(BodyReader *reader, uint32_t index, uint32_t flags) {
    Pool *pool = reader->pool;
    if (pool_tag(pool, index) != CONSTANT_INVOKE_DYNAMIC) {
        pool_fail(pool, POOL_WRONG_KIND);
        return NONE;
    }
    const Constant *bootstrap = use_bootstrap(reader, index, flags);
    uint32_t signature = pool_signature(pool, pool_operand(pool, index, 2));
    if (!bootstrap || signature == NONE) return NONE;
    CodeTables *tables = pool->tables;
    const CodeType *factory = &tables->types.items[type_index(bootstrap->type)];
    const uint32_t *list = tables->lists.items + signature;
    if (text_equal(tables->text.items + factory->name, "java/lang/invoke/LambdaMetafactory"))
        use_implied(reader, index, REF_LAMBDA, list[list[0] & SIGNATURE_COUNT_MASK], flags);
    return signature;
}

void constants_note_returned_text(BodyReader *reader) {
    const uint8_t *code = reader->code;
    bool narrow = reader->code_length == 3 && code[0] == OP_LDC, wide = reader->code_length == 4 && code[0] == OP_LDC_W;
    if ((!narrow && !wide) || code[reader->code_length - 1] != OP_ARETURN) return;
    Pool *pool = reader->pool;
    uint32_t index = narrow ? code[1] : big_endian_u16(code + 1);
    if (pool_tag(pool, index) != CONSTANT_STRING) return;
    HashedText text = pool_text(pool, pool_operand(pool, index, 0));
    if (text.length <= MAX_IDENTIFIER_BYTES)
        use_implied(reader, index, REF_RETURNED_TEXT, tables_text(pool->tables, text), 0);
}
