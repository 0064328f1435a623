#include "base/escape.h"

#include "base/text.h"

#include <ctype.h>

static bool is_surrogate_half(const unsigned char *bytes, unsigned half) {
    return bytes[0] == 0xed && (bytes[1] & 0xf0) == half && (bytes[2] & 0xc0) == 0x80;
}

size_t escape_decode(const char *text, uint32_t *code_point) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (is_surrogate_half(bytes, 0xa0) && is_surrogate_half(bytes + 3, 0xb0)) {
        *code_point = 0x10000 + ((bytes[1] & 0xfu) << 16 | (bytes[2] & 0x3fu) << 10 | (bytes[4] & 0xfu) << 6 |
                                 (bytes[5] & 0x3fu));
        return 6;
    }
    size_t length = bytes[0] < 0x80 ? 1 : text_utf8_length(text, strnlen(text, 4));
    *code_point = length > 1 ? bytes[0] & (0x7fu >> length) : bytes[0];
    for (size_t i = 1; i < length; i++) *code_point = *code_point << 6 | (bytes[i] & 0x3fu);
    return length;
}

void buffer_add_code_point(Buffer *buffer, uint32_t code_point) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned rest = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(buffer, (char)(leads[rest] | code_point >> 6 * rest));
    while (rest--) buffer_add_char(buffer, (char)(0x80 | (code_point >> 6 * rest & 0x3f)));
}

/* Beyond ASCII: C1 controls, line separators, what reorders the text around it, and what XML cannot hold. */
static bool is_invisible(uint32_t c) {
    return c < 0xa0 || c == 0x61c || c == 0x200e || c == 0x200f || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfeff || c == 0xfffe || c == 0xffff;
}

static const char *entity_for(char c) {
    switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    default: return NULL;
    }
}

/* An underscore inside a word, as in bundle_2.12, emphasises nothing. */
static bool means_markdown(const char *at, const char *start) {
    if (*at != '_') return strchr("\\`*[]|~$#@", *at);
    return at == start || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
}

static void add_printable(Buffer *buffer, Escape escape, const char *at, const char *start) {
    char c = *at;
    bool is_markup = escape == ESCAPE_XML || (escape == ESCAPE_MARKDOWN && c != '"' && c != '\'');
    const char *entity = is_markup ? entity_for(c) : NULL;
    if (entity) {
        buffer_add_text(buffer, entity);
        return;
    }
    if (escape == ESCAPE_MARKDOWN && means_markdown(at, start)) buffer_add_char(buffer, '\\');
    buffer_add_char(buffer, c);
}

static void add_shell_word(Buffer *buffer, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
    if (*text && !text[strspn(text, plain)]) {
        buffer_add_text(buffer, text);
        return;
    }
    buffer_add_char(buffer, '\'');
    for (size_t length; *text; text += length) {
        uint32_t c;
        length = escape_decode(text, &c);
        bool is_printable =
            length == 1 ? (c >= ' ' && c <= '~') || c == '\n' : length && length <= 4 && !is_invisible(c);
        if (!is_printable) length = 1;
        if (*text == '\'')
            buffer_add_text(buffer, "'\\''");
        else if (is_printable)
            buffer_add(buffer, text, length);
        else
            buffer_printf(buffer, "'\"$(printf '\\%03o')\"'", (unsigned char)*text);
    }
    buffer_add_char(buffer, '\'');
}

static void add_uri_path(Buffer *buffer, const char *text) {
    for (; *text; text++) {
        if (isascii(*text) && (isalnum((unsigned char)*text) || strchr("-._~/", *text)))
            buffer_add_char(buffer, *text);
        else
            buffer_printf(buffer, "%%%02X", (unsigned char)*text);
    }
}

/* Returns how many bytes it took. */
static size_t add_unusual(Buffer *buffer, const char *text) {
    uint32_t code_point;
    size_t length = escape_decode(text, &code_point);
    if (length <= 1)
        buffer_printf(buffer, "\\x%02x", (unsigned char)*text);
    else if (is_invisible(code_point))
        buffer_printf(buffer, "\\u%04x", code_point);
    else
        buffer_add_code_point(buffer, code_point);
    return length ? length : 1;
}

void escape_add(Buffer *buffer, Escape escape, const char *text) {
    if (escape == ESCAPE_SHELL || escape == ESCAPE_URI) {
        (escape == ESCAPE_SHELL ? add_shell_word : add_uri_path)(buffer, text);
        return;
    }
    for (const char *start = text; *text;) {
        if (*text >= ' ' && *text <= '~')
            add_printable(buffer, escape, text++, start);
        else
            text += add_unusual(buffer, text);
    }
}

char *escape_text(Arena *arena, Escape escape, const char *text) {
    Buffer buffer = {0};
    escape_add(&buffer, escape, text);
    return buffer_finish(&buffer, arena);
}

void escape_write(FILE *out, Escape escape, const char *text) {
    Buffer buffer = {0};
    escape_add(&buffer, escape, text);
    fputs(buffer_text(&buffer), out);
    buffer_free(&buffer);
}
