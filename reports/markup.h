/* printf for HTML, XML and Markdown: the format is markup, %s is escaped text, and the only other verb is %zu. */
#ifndef JARCLASH_REPORTS_MARKUP_H
#define JARCLASH_REPORTS_MARKUP_H

#include "base/escape.h"
#include "reports/view.h"

typedef struct {
    const View *view;
    Escape escape;
    Buffer bytes; /* held back, so that a format can keep within its consumer's size limit */
} Markup;

PRINTF_LIKE(2, 3) void markup_add(Markup *markup, const char *format, ...);
/* As XML, with its line ends kept. */
void markup_add_lines(Markup *markup, const char *text);
/* Writes it to the view's stream, and frees it. */
void markup_finish(Markup *markup);

#endif
