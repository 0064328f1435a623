/* A report as JSON and back, as docs/json.md describes it. Every format renders the same after the round trip. */
#ifndef JARCLASH_REPORTS_JSON_H
#define JARCLASH_REPORTS_JSON_H

#include "base/error.h"
#include "model/diff.h"
#include "model/report.h"
#include "model/which.h"

#include <stdio.h>

void report_json_write(const Report *report, FILE *out);
void diff_json_write(const Diff *diff, FILE *out);
void which_json_write(const WhichAnswer *answer, FILE *out);

/* `report` starts as {0}, and the caller frees it whether or not reading succeeds. The text needs no final NUL and is
 * not kept. `name` stands for it in errors. */
bool report_json_read(const char *text, size_t size, const char *name, Report *report, Error *error);
bool report_json_load(const char *path, Report *report, Error *error);

#endif
