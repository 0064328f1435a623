/* The answer of `jarclash which`, as text or JSON. */
#ifndef JARCLASH_REPORTS_WHICH_H
#define JARCLASH_REPORTS_WHICH_H

#include "model/which.h"
#include "reports/render.h"

/* A NULL path is standard output. Text leaves the notices to the caller, for standard error. */
bool which_save(const WhichAnswer *answer, Format format, const RenderOptions *options, const char *path, Error *error);

#endif
