/* Styled, escaped and aligned text for a terminal. */
#ifndef JARCLASH_REPORTS_TERMINAL_H
#define JARCLASH_REPORTS_TERMINAL_H

#include "reports/view.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_YELLOW, STYLE_GREEN, STYLE_CYAN } Style;

/* A labelled line. Neighbours with remarks have them aligned. */
typedef struct {
    const char *label;
    Style style; /* of the label */
    const char *text;
    const char *remark; /* or NULL */
} Row;

typedef VEC(Row) Rows;

Style terminal_severity_style(Severity severity);
void terminal_put(const View *view, Style style, const char *text);
void terminal_line(const View *view, Style style, const char *text);
/* Indented, with the labels in a column. */
void terminal_rows(const View *view, const Rows *rows);

#endif
