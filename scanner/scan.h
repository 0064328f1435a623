/* The main job: the passes of a scan, in order. */
#ifndef JARCLASH_SCAN_H
#define JARCLASH_SCAN_H

#include "base/error.h"
#include "model/options.h"
#include "model/report.h"

/* `report` starts as {0}, and the caller frees it whether or not the scan succeeds. */
bool scan_run(const ScanOptions *options, Report *report, Error *error);

#endif
