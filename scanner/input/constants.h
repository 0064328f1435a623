/* The sizes of constant-pool entries (JVMS 4.4), for the JDK's readers, which only step over most of them. */
#ifndef JARCLASH_INPUT_CONSTANTS_H
#define JARCLASH_INPUT_CONSTANTS_H

#include "base/cursor.h"

enum { TAG_UTF8 = 1, TAG_LONG = 5, TAG_DOUBLE = 6 };

/* Steps over what follows the tag, and returns how many slots of the pool the constant takes. */
static inline unsigned constant_skip(Cursor *cursor, uint8_t tag) {
    static const uint8_t sizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    size_t size = tag < sizeof sizes && sizes[tag] ? sizes[tag] : SIZE_MAX;
    cursor_take(cursor, tag == TAG_UTF8 ? cursor_u16(cursor) : size);
    return tag == TAG_LONG || tag == TAG_DOUBLE ? 2 : 1;
}

#endif
