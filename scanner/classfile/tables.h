/* A JarCode under construction, and the tables that keep it from holding one thing twice. */
#ifndef JARCLASH_CLASSFILE_TABLES_H
#define JARCLASH_CLASSFILE_TABLES_H

#include "base/hash.h"
#include "classfile/memo.h"
#include "model/code.h"

enum { RECENT_CHECKS = 512 };

typedef struct {
    VEC(CodeClass) classes;
    VEC(CodeType) types;
    VEC(Selector) selectors;
    VEC(Reference) references;
    VEC(Member) members;
    VEC(VerifierCheck) checks;
    VEC(Use) uses;
    Ids lists;
    Buffer text;

    Map type_positions; /* exact, since types are compared by position */
    Memo selector_memo, signature_memo, reference_memo, text_memo;

    uint32_t recent_checks[RECENT_CHECKS]; /* by hash: where in `checks` such a check last stood */
} CodeTables;

/* Text with its hash_bytes; it need not be NUL-terminated. */
typedef struct {
    const char *bytes;
    size_t length;
    uint64_t hash;
} HashedText;

static inline HashedText tables_hashed(const char *bytes, size_t length) {
    return (HashedText){bytes, length, hash_bytes(bytes, length)};
}

/* Empties the tables, which start as {0}, and adds the built-in types. */
void tables_reset(CodeTables *tables);
void tables_expect(CodeTables *tables, size_t class_count);
JarCode *tables_assemble(Arena *arena, const CodeTables *tables);
void tables_free(CodeTables *tables);
/* Whether every position would still fit its bits after that code, which may be NULL, and then one more class. */
bool tables_have_room(const CodeTables *tables, const JarCode *code);

/* Each gives a position in its section. Those that take a descriptor give NONE if it is malformed. */
uint32_t tables_append_text(CodeTables *tables, HashedText text);
uint32_t tables_append_signature(CodeTables *tables, HashedText descriptor);
TypeRef tables_class_type(CodeTables *tables, HashedText name);
/* A class name, or an array's descriptor. */
TypeRef tables_type(CodeTables *tables, HashedText name);

static inline uint32_t tables_text(CodeTables *tables, HashedText text) {
    uint32_t fresh = (uint32_t)tables->text.count;
    uint32_t position = memo_intern(&tables->text_memo, memo_slot(&tables->text_memo, text.hash), text.hash, fresh);
    return position == fresh ? tables_append_text(tables, text) : position;
}

static inline uint32_t tables_signature(CodeTables *tables, HashedText descriptor) {
    MemoSlot *slot = memo_slot(&tables->signature_memo, descriptor.hash);
    if (memo_holds(&tables->signature_memo, slot, descriptor.hash)) return slot->position;
    uint32_t position = tables_append_signature(tables, descriptor);
    return position == NONE ? NONE : memo_intern(&tables->signature_memo, slot, descriptor.hash, position);
}

/* The references that one class makes to another are mostly new together, and so get slots that lie together. Those
 * to one member are neighbours, so that they can be fetched before the kind is known. */
static inline MemoSlot *tables_reference_slot(const CodeTables *tables, ReferenceKind kind, TypeRef owner,
                                              uint32_t selector) {
    return memo_slot(&tables->reference_memo,
                     kind < REF_NEW ? owner * UINT32_C(0x9e3779b1) + selector + kind % 2 : owner * 4 + kind);
}

static inline uint32_t tables_reference(CodeTables *tables, ReferenceKind kind, TypeRef owner, uint32_t selector) {
    VEC_RESERVE(NULL, &tables->references, 1);
    uint32_t fresh = (uint32_t)tables->references.count;
    uint32_t position = memo_intern(&tables->reference_memo, tables_reference_slot(tables, kind, owner, selector),
                                    (uint64_t)(selector << 5 | kind) << 32 | owner, fresh);
    tables->references.items[fresh] = (Reference){owner, selector, kind};
    tables->references.count += position == fresh;
    return position;
}

/* Adds a use to the method whose uses start at `first_use`, or merges its flags with the one at `*latest`. */
static inline void tables_use(CodeTables *tables, uint32_t first_use, uint32_t *latest, Use use) {
    if (*latest - first_use < tables->uses.count - first_use) {
        Use *earlier = &tables->uses.items[*latest];
        if (((*earlier ^ use) & USE_INDEX_MASK) == 0) {
            *earlier = (*earlier & (use | USE_ON_OWNER)) | (use & USE_ON_OWNER);
            return;
        }
    }
    *latest = (uint32_t)tables->uses.count;
    VEC_PUSH(NULL, &tables->uses, use);
}

/* Adds a check to the class whose checks start at `first_check`. Most repeats are dropped. */
void tables_check(CodeTables *tables, uint32_t first_check, VerifierCheck check);

#endif
