/* JSON in and out, through cJSON. */
#ifndef JARCLASH_BASE_JSON_H
#define JARCLASH_BASE_JSON_H

#include "base/error.h"

#include <cJSON.h>
#include <stdio.h>

/* NULL on failure, with "name:line:column: cause". The text needs no final NUL. Release with cJSON_Delete. */
cJSON *json_parse(const char *text, size_t size, const char *name, Error *error);
/* Both free the value. The first prints one line, without its end; the second a member to a line. */
void json_print(cJSON *value, FILE *out);
void json_print_indented(cJSON *value, FILE *out);

#endif
