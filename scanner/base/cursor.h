/* Bounds-checked reading of big-endian bytes. A read past the end gives zero and sets `failed`, which stays set, so
 * a parser checks once after a run of reads. */
#ifndef JARCLASH_BASE_CURSOR_H
#define JARCLASH_BASE_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Cursor;

/* Bytes that are kept for a cursor to come. Unlike one, it travels in registers. */
typedef struct {
    const uint8_t *at;
    size_t size;
} Span;

static inline Cursor cursor_over(const void *bytes, size_t size) {
    return (Cursor){bytes, size ? (const uint8_t *)bytes + size : bytes, false};
}

static inline size_t cursor_left(const Cursor *cursor) {
    return (size_t)(cursor->end - cursor->at);
}

/* The next `size` bytes, or NULL. */
static inline const uint8_t *cursor_take(Cursor *cursor, size_t size) {
    if (__builtin_expect(size > cursor_left(cursor), 0)) {
        cursor->at = cursor->end;
        cursor->failed = true;
        return NULL;
    }
    const uint8_t *bytes = cursor->at;
    if (size) cursor->at += size;
    return bytes;
}

/* A cursor over the next `size` bytes. */
static inline Cursor cursor_slice(Cursor *cursor, size_t size) {
    const uint8_t *bytes = cursor_take(cursor, size);
    return bytes ? cursor_over(bytes, size) : (Cursor){cursor->end, cursor->end, true};
}

/* For bytes that a cursor has already handed out. */
static inline uint16_t big_endian_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint8_t cursor_u8(Cursor *cursor) {
    const uint8_t *bytes = cursor_take(cursor, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint16_t cursor_u16(Cursor *cursor) {
    const uint8_t *bytes = cursor_take(cursor, 2);
    return bytes ? big_endian_u16(bytes) : 0;
}

static inline uint32_t cursor_u32(Cursor *cursor) {
    const uint8_t *bytes = cursor_take(cursor, 4);
    return bytes ? (uint32_t)big_endian_u16(bytes) << 16 | big_endian_u16(bytes + 2) : 0;
}

#endif
