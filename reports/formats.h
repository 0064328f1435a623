/* The formats, which render.c chooses between. */
#ifndef JARCLASH_REPORTS_FORMATS_H
#define JARCLASH_REPORTS_FORMATS_H

#include "reports/view.h"

void text_render(const View *view);

#endif
