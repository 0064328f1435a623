/* Remembers where a record with some key was put, most of the time: each key has one slot, and a newer key takes it.
 * A record that has been forgotten is only stored again. In return a lookup has no search and no branch, and the
 * table neither grows with the jar nor needs clearing. Starts as {0}. */
#ifndef JARCLASH_CLASSFILE_MEMO_H
#define JARCLASH_CLASSFILE_MEMO_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uint64_t key;
    uint32_t position;
    uint32_t era; /* the slot is empty unless this is the memo's */
} MemoSlot;

typedef struct {
    MemoSlot *slots;
    uint32_t mask, era;
} Memo;

/* Makes room for about this many keys, which may forget those so far. */
static inline void memo_expect(Memo *memo, size_t key_count, size_t most_slots) {
    if (!memo->slots) *memo = (Memo){memory_zeroed(most_slots, sizeof(MemoSlot)), 0, 1};
    for (memo->mask = 255; memo->mask < key_count && memo->mask < most_slots / 2;) memo->mask = memo->mask * 2 + 1;
}

static inline void memo_forget_all(Memo *memo) {
    memo->era++;
}

static inline MemoSlot *memo_slot(const Memo *memo, uint64_t hash) {
    return &memo->slots[hash & memo->mask];
}

static inline bool memo_holds(const Memo *memo, const MemoSlot *slot, uint64_t key) {
    return (slot->key == key) & (slot->era == memo->era);
}

/* Returns the key's position, first storing `fresh` if it has none. */
static inline uint32_t memo_intern(const Memo *memo, MemoSlot *slot, uint64_t key, uint32_t fresh) {
    uint32_t position = fresh ^ ((fresh ^ slot->position) & -(uint32_t)memo_holds(memo, slot, key));
    *slot = (MemoSlot){key, position, memo->era};
    return position;
}

#endif
