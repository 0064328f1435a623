/* The phrases that the formats of `diff` share. Text is returned unescaped. */
#ifndef JARCLASH_REPORTS_VIEW_DIFF_H
#define JARCLASH_REPORTS_VIEW_DIFF_H

#include "reports/terminal.h"

typedef struct {
    const char *title;
    const char *id; /* a word, for links */
    Rows rows;
} DiffTable;

typedef VEC(DiffTable) DiffTables;

/* As view_fails. */
bool view_diff_fails(const View *view, const Diff *diff);
const char *view_diff_verdict(const View *view, const Diff *diff);
/* "1 new error, 0 new warnings, 0 new notes, 2 fixed, 0 changed; 3 jars and 1 winner differ". */
const char *view_diff_tally(const View *view, const Diff *diff);
/* The winners, jars and settings that changed; each table has rows. */
DiffTables view_diff_tables(const View *view, const Diff *diff);
/* "new", "worse", "changed" or "fixed", then the finding, then how it changed. */
Row view_change(const View *view, const FindingChange *change);
/* Whether it is a note on both sides. */
bool view_change_is_minor(const FindingChange *change);

#endif
