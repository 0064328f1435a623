#include "deploy/settings_write.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *written_value(Arena *arena, SettingsFormat format, const char *value) {
    bool plain = *value != '\0';
    for (const char *at = value; *at; at++) plain &= isalnum((unsigned char)*at) || strchr("./_-;", *at);
    if (format == FORMAT_FLINK_LEGACY || plain) return value;
    const char *quote = format == FORMAT_YAML ? "\"" : "";
    Buffer text = {0};
    buffer_add_text(&text, quote);
    for (; *value; value++) {
        if (*value == '\\' || *value == '\n' || *value == *quote) buffer_add_char(&text, '\\');
        buffer_add_char(&text, (char)(*value == '\n' ? 'n' : *value));
    }
    buffer_add_text(&text, quote);
    return buffer_finish(&text, arena);
}

char *settings_line(Arena *arena, SettingsFormat format, const char *key, const char *value) {
    return arena_printf(arena, "%s%s %s", key, format == FORMAT_PROPERTIES ? "" : ":",
                        written_value(arena, format, value));
}

static size_t character_offset(const char *text, size_t characters) {
    size_t at = 0;
    for (; text[at] && characters; characters--)
        for (at++; ((unsigned char)text[at] & 0xc0) == 0x80;) at++;
    return at;
}

static size_t line_offset(const char *text, size_t line) {
    const char *at = text;
    for (; line > 1 && strchr(at, '\n'); line--) at = strchr(at, '\n') + 1;
    return (size_t)(at - text);
}

static const char *with_value_replaced(Arena *arena, SettingsFormat format, const char *text, const SettingLine *old,
                                       const Setting *setting) {
    size_t start, end;
    const char *replacement;
    if (format == FORMAT_YAML) {
        start = character_offset(text, old->value_start);
        end = character_offset(text, old->value_end);
        while (end > start && isspace((unsigned char)text[end - 1])) end--;
        replacement = settings_line(arena, format, "", setting->value);
    } else {
        start = line_offset(text, old->first_line);
        end = line_offset(text, old->last_line);
        end += strcspn(text + end, "\n");
        replacement = settings_line(arena, format, setting->key, setting->value);
    }
    return end < start ? NULL : arena_printf(arena, "%.*s%s%s", (int)start, text, replacement, text + end);
}

static const SettingLine *last_line_for(const SettingLines *lines, const char *key) {
    const SettingLine *last = NULL;
    VEC_EACH (line, lines)
        if (text_equal(line->setting.key, key)) last = line;
    return last;
}

/* Reads the result back, since a YAML file can be laid out in ways that no line can be added to. */
static const char *with_setting(Arena *arena, const char *path, const char *text, const Setting *setting,
                                Error *error) {
    SettingsFormat format = settings_format(path);
    SettingLines before = {0}, after = {0};
    if (!settings_parse(arena, format, path, text, &before, error)) return NULL;
    const SettingLine *old = last_line_for(&before, setting->key);
    const char *gap = !*text || text_ends(text, "\n") ? "" : "\n";
    text = old ? with_value_replaced(arena, format, text, old, setting)
               : arena_printf(arena, "%s%s%s\n", text, gap, settings_line(arena, format, setting->key, setting->value));
    const SettingLine *set =
        text && settings_parse(arena, format, path, text, &after, error) ? last_line_for(&after, setting->key) : NULL;
    if (set && text_equal(set->setting.value, setting->value) && after.count == before.count + !old) return text;
    error_set(error, "%s: found no safe place to set %s", path, setting->key);
    return NULL;
}

static const char *in_style_of(Arena *arena, const char *original, const char *text) {
    Strings lines = strings_split(arena, text, "\n");
    return arena_printf(arena, "%s%s", text_starts(original, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "",
                        strings_join(arena, &lines, strstr(original, "\r\n") ? "\r\n" : "\n"));
}

const char *settings_rewritten(Arena *arena, const char *path, const Settings *settings, Error *error) {
    Buffer original = {0};
    const char *text = "";
    if (path_is_file(path))
        text = file_read(path, TEXT_FILE_MAX_BYTES, &original, error) ? file_read_text(arena, path, error) : NULL;
    VEC_EACH (setting, settings)
        if (text) text = with_setting(arena, path, text, setting, error);
    if (text) text = in_style_of(arena, buffer_text(&original), text);
    buffer_free(&original);
    return text;
}
