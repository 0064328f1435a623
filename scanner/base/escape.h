/* Keeps text from jars, paths and logs as text, wherever it is written. Input is any bytes. Except in the last two,
 * Java's modified UTF-8 becomes UTF-8, and control characters and stray bytes are spelled out, as \x1b or \u202e. */
#ifndef JARCLASH_BASE_ESCAPE_H
#define JARCLASH_BASE_ESCAPE_H

#include "base/buffer.h"

#include <stdio.h>

typedef enum {
    ESCAPE_TERMINAL, /* stays on one line */
    ESCAPE_XML,      /* XML or HTML, as content or in a quoted attribute; stays on one line */
    ESCAPE_MARKDOWN, /* inline text, in a table too */
    ESCAPE_SHELL,    /* one word that stands for exactly these bytes, quoted only if it must be */
    ESCAPE_URI,      /* a path, with exactly these bytes */
} Escape;

void escape_add(Buffer *buffer, Escape escape, const char *text);
char *escape_text(Arena *arena, Escape escape, const char *text);
void escape_write(FILE *out, Escape escape, const char *text);

/* Reads one character of UTF-8, or a surrogate pair as Java encodes it, from NUL-terminated text. Returns how many
 * bytes it took, or 0 if they are neither. */
size_t escape_decode(const char *text, uint32_t *code_point);
void buffer_add_code_point(Buffer *buffer, uint32_t code_point);

#endif
