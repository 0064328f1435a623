/* Describes each struct of the model once, for both the JSON writer and the reader. */
#ifndef JARCLASH_REPORTS_JSON_FIELDS_H
#define JARCLASH_REPORTS_JSON_FIELDS_H

#include "base/json.h"
#include "model/diff.h"
#include "model/which.h"

enum {
    JSON_SCHEMA_VERSION = 1,
    /* JSON is Unicode and a path is bytes. A byte that is no part of a character is written as this private-use code
     * point plus its value; characters that are themselves in that range are written byte by byte. */
    JSON_BYTE_BASE = 0x10ff00,
    JSON_FIRST_BYTE = JSON_BYTE_BASE + 0x80,
};

typedef enum {
    FIELD_TEXT, /* Java's modified UTF-8 is converted */
    FIELD_PATH, /* every byte is kept */
    FIELD_BOOL,
    FIELD_COUNT, /* uint32_t */
    FIELD_ENUM,
    FIELD_OBJECT,
    FIELD_POINTER, /* to an object; only written */
    FIELD_DERIVED, /* made from other fields; only written */
} FieldType;

enum { FIELD_LIST = 1, FIELD_NULLABLE = 2, FIELD_REQUIRED = 4 };

/* An array of these ends with one that has no key. */
typedef struct Field {
    const char *key;
    size_t offset;
    FieldType type;
    unsigned flags;
    size_t item_size;                     /* in a list */
    const struct Field *members;          /* of an object */
    const char *(*name)(unsigned value);  /* of an enum; NULL past its last value */
    cJSON *(*derive)(const void *record); /* of a derived field */
} Field;

/* The layout of every VEC. */
typedef struct {
    char *items;
    size_t count, capacity;
} AnyVec;

extern const Field json_report_fields[], json_diff_fields[], json_which_fields[];

/* May point into the text. */
cJSON *json_string(const char *text, FieldType type);

#endif
