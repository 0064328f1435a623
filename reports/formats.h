/* The formats, which render.c chooses between. */
#ifndef JARCLASH_REPORTS_FORMATS_H
#define JARCLASH_REPORTS_FORMATS_H

#include "reports/view.h"

void text_render(const View *view);
void html_render(const View *view);
void sarif_render(const View *view);
void junit_render(const View *view);
void markdown_render(const View *view);
void gitlab_render(const View *view);
void script_render(const View *view);

void text_render_diff(const View *view, const Diff *diff);
void html_render_diff(const View *view, const Diff *diff);
void markdown_render_diff(const View *view, const Diff *diff);

#endif
