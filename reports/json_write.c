/* Writes JSON from the field tables. Each item of a top-level list is built, printed on a line of its own and freed,
 * so memory is bounded by the largest finding. */
#include "reports/json.h"

#include "base/escape.h"
#include "reports/json_fields.h"

#include <string.h>

static bool is_ascii(const char *text) {
    unsigned char any = 0;
    while (*text) any |= (unsigned char)*text++;
    return any < 0x80;
}

static void add_as_bytes(Buffer *buffer, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) buffer_add_code_point(buffer, JSON_BYTE_BASE + (unsigned char)bytes[i]);
}

cJSON *json_string(const char *text, FieldType type) {
    if (is_ascii(text)) return cJSON_CreateStringReference(text);
    Buffer unicode = {0}, character = {0};
    while (*text) {
        uint32_t code_point;
        size_t length = escape_decode(text, &code_point);
        bool is_surrogate_pair = length > 4;
        if (!length || (is_surrogate_pair && type == FIELD_PATH)) {
            add_as_bytes(&unicode, text++, 1);
            continue;
        }
        character.count = 0;
        buffer_add_code_point(&character, code_point);
        if (code_point < JSON_FIRST_BYTE)
            buffer_add(&unicode, character.items, character.count);
        else
            add_as_bytes(&unicode, character.items, character.count);
        text += length;
    }
    cJSON *string = cJSON_CreateString(buffer_text(&unicode));
    buffer_free(&unicode);
    buffer_free(&character);
    return string;
}

static cJSON *build_field(const Field *field, const char *record);

static cJSON *build_object(const Field *fields, const char *record) {
    if (!record) return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    for (const Field *field = fields; field->key; field++)
        if (!cJSON_AddItemToObjectCS(object, field->key, build_field(field, record))) memory_exhausted();
    return object;
}

static cJSON *build_value(const Field *field, const char *value) {
    const char *pointer;
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_PATH:
        pointer = *(const char *const *)value;
        if (!pointer && field->flags & FIELD_NULLABLE) return cJSON_CreateNull();
        return json_string(pointer ? pointer : "", field->type);
    case FIELD_BOOL: return cJSON_CreateBool(*(const bool *)value);
    case FIELD_COUNT: return cJSON_CreateNumber(*(const uint32_t *)value);
    case FIELD_ENUM: return cJSON_CreateStringReference(field->name(*(const unsigned *)value));
    case FIELD_OBJECT: return build_object(field->members, value);
    case FIELD_POINTER: memcpy((void *)&pointer, value, sizeof pointer); return build_object(field->members, pointer);
    case FIELD_DERIVED: return field->derive(value);
    }
    return NULL;
}

static AnyVec list_of(const Field *field, const char *record) {
    AnyVec list;
    memcpy(&list, record + field->offset, sizeof list);
    return list;
}

static cJSON *build_field(const Field *field, const char *record) {
    if (!(field->flags & FIELD_LIST)) return build_value(field, record + field->offset);
    AnyVec list = list_of(field, record);
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < list.count; i++)
        if (!cJSON_AddItemToArray(array, build_value(field, list.items + i * field->item_size))) memory_exhausted();
    return array;
}

static void stream_list(const Field *field, const char *record, FILE *out) {
    AnyVec list = list_of(field, record);
    fputc('[', out);
    for (size_t i = 0; i < list.count; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        json_print(build_value(field, list.items + i * field->item_size), out);
    }
    fputs(list.count ? "\n  ]" : "]", out);
}

static void stream_document(const Field *fields, const void *record, FILE *out) {
    for (const Field *field = fields; field->key; field++) {
        fprintf(out, "%c\n  \"%s\": ", field == fields ? '{' : ',', field->key);
        if (field->flags & FIELD_LIST)
            stream_list(field, record, out);
        else
            json_print(build_field(field, record), out);
    }
    fputs("\n}\n", out);
}

void report_json_write(const Report *report, FILE *out) {
    stream_document(json_report_fields, report, out);
}

void diff_json_write(const Diff *diff, FILE *out) {
    stream_document(json_diff_fields, diff, out);
}

void which_json_write(const WhichAnswer *answer, FILE *out) {
    stream_document(json_which_fields, answer, out);
}
