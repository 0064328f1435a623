/* A JarCode under construction, and the tables that keep each of its types, selectors and references once. */
#ifndef JARCLASH_CLASSFILE_TABLES_H
#define JARCLASH_CLASSFILE_TABLES_H

#include "base/hash.h"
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

    Map type_positions, selector_positions, signature_positions, reference_positions, text_positions;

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
/* Whether one more class could push a position past the bits that hold it. */
bool tables_are_full(const CodeTables *tables);

/* Each gives a position in its section. Those that take a descriptor give NONE if it is malformed. */
uint32_t tables_text(CodeTables *tables, HashedText text);
TypeRef tables_class_type(CodeTables *tables, HashedText name);
/* A class name, or an array's descriptor. */
TypeRef tables_type(CodeTables *tables, HashedText name);
uint32_t tables_signature(CodeTables *tables, HashedText descriptor);
uint32_t tables_selector(CodeTables *tables, HashedText name, HashedText descriptor);
uint32_t tables_reference(CodeTables *tables, ReferenceKind kind, TypeRef owner, uint32_t selector);

/* Lookups in a large jar's tables miss the cache, so a class announces them all before it makes any.
 * Forced inline, because GCC drops a call to a function that only prefetches. */
__attribute__((always_inline)) static inline void tables_foresee(const Map *map, uint64_t key) {
    if (map->capacity) __builtin_prefetch(&map->slots[map_home(map, key)]);
}

static inline uint64_t tables_selector_key(HashedText name, HashedText descriptor) {
    return hash_mix(name.hash, descriptor.hash);
}

/* With REF_KIND_COUNT as the kind, it stands for whichever kind of reference to the member came first. */
static inline uint64_t tables_reference_key(ReferenceKind kind, TypeRef owner, uint32_t selector) {
    uint64_t key = (uint64_t)(selector << 5 | kind) << 32 | owner;
    return key ^ key >> 35;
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
