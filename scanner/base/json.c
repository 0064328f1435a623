#include "base/json.h"

static cJSON *fail_at(const char *text, size_t offset, const char *name, const char *cause, Error *error) {
    size_t line = 1, column = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    error_set(error, "%s:%zu:%zu: %s", name, line, column, cause);
    return NULL;
}

cJSON *json_parse(const char *text, size_t size, const char *name, Error *error) {
    if (!size) return fail_at(text, 0, name, "empty, where JSON was expected", error);
    const char *end = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, size, &end, false);
    size_t offset = (size_t)(end - text);
    if (!root) return fail_at(text, offset, name, "not valid JSON, or cut short", error);
    while (offset < size && (unsigned char)text[offset] <= ' ') offset++;
    if (offset == size) return root;
    cJSON_Delete(root);
    return fail_at(text, offset, name, "text after the end of the JSON", error);
}

static void print_and_free(char *text, cJSON *value, FILE *out) {
    if (!text) memory_exhausted();
    fputs(text, out);
    cJSON_free(text);
    cJSON_Delete(value);
}

void json_print(cJSON *value, FILE *out) {
    print_and_free(cJSON_PrintUnformatted(value), value, out);
}

void json_print_indented(cJSON *value, FILE *out) {
    print_and_free(cJSON_Print(value), value, out);
    fputc('\n', out);
}
