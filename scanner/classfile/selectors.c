#include "classfile/selectors.h"

static void hash_texts(Selectors *selectors, Pool *pool) {
    size_t most = selectors->namings.count;
    VEC_RESERVE(NULL, &selectors->unhashed, 2 * most);
    uint32_t *names = selectors->unhashed.items, *descriptors = names + most, *name_end = names,
             *descriptor_end = descriptors;
    bool all_text = true;
    VEC_EACH (naming, &selectors->namings) {
        Constant *name = pool_constant(pool, naming->name), *descriptor = pool_constant(pool, naming->descriptor);
        all_text &= (name->tag == CONSTANT_UTF8) & (descriptor->tag == CONSTANT_UTF8);
        *name_end = naming->name;
        name_end += !name->known;
        name->known = 1;
        *descriptor_end = naming->descriptor;
        descriptor_end += !descriptor->known;
        descriptor->known = 1;
    }
    if (!all_text) {
        pool_fail(pool, POOL_NOT_TEXT);
        return;
    }
    for (; names < name_end; names++) pool_hash_text(pool, *names);
    for (; descriptors < descriptor_end; descriptors++) pool_hash_text(pool, *descriptors);
}

/* Gives every naming its position, and lists those that are new to the tables. */
static void place(Selectors *selectors, Pool *pool) {
    CodeTables *tables = pool->tables;
    const Constant *constants = pool->constants.items;
    const Memo memo = tables->selector_memo;
    VEC_EACH (naming, &selectors->namings) {
        naming->key = code_key_of_hashes(constants[naming->name].hash, constants[naming->descriptor].hash);
        __builtin_prefetch(memo_slot(&memo, naming->key));
    }
    VEC_RESERVE(NULL, &selectors->fresh, selectors->namings.count);
    uint32_t *fresh = selectors->fresh.items, first = (uint32_t)tables->selectors.count, count = 0;
    for (uint32_t i = 0; i < selectors->namings.count; i++) {
        Naming *naming = &selectors->namings.items[i];
        naming->selector = memo_intern(&memo, memo_slot(&memo, naming->key), naming->key, first + count);
        fresh[count] = i;
        count += naming->selector == first + count;
    }
    selectors->fresh.count = count;
}

static void append_fresh(const Selectors *selectors, Pool *pool) {
    CodeTables *tables = pool->tables;
    VEC_EACH (fresh, &selectors->fresh) {
        const Naming *naming = &selectors->namings.items[*fresh];
        __builtin_prefetch(memo_slot(&tables->text_memo, pool->constants.items[naming->name].hash));
        __builtin_prefetch(memo_slot(&tables->signature_memo, pool->constants.items[naming->descriptor].hash));
    }
    VEC_EACH (fresh, &selectors->fresh) {
        const Naming *naming = &selectors->namings.items[*fresh];
        Selector selector = {naming->key, tables_text(tables, pool_text(pool, naming->name)),
                             tables_signature(tables, pool_text(pool, naming->descriptor))};
        if (selector.signature == NONE) {
            pool_fail(pool, "malformed descriptor");
            /* Its place is taken already, so it is filled with something harmless that no other class will find. */
            selector.signature = tables_signature(tables, tables_hashed("V", 1));
            *memo_slot(&tables->selector_memo, naming->key) = (MemoSlot){0};
        }
        VEC_PUSH(NULL, &tables->selectors, selector);
    }
}

void selectors_resolve(Selectors *selectors, Pool *pool) {
    if (selectors->namings.count == 0) return;
    hash_texts(selectors, pool);
    if (pool->fault) return;
    place(selectors, pool);
    append_fresh(selectors, pool);
}

void selectors_free(Selectors *selectors) {
    VEC_FREE(&selectors->namings);
    VEC_FREE(&selectors->unhashed);
    VEC_FREE(&selectors->fresh);
}
