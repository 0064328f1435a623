/* The main job: the passes of a scan, in order. */
#ifndef JARCLASH_SCAN_H
#define JARCLASH_SCAN_H

#include "model/report.h"
#include "workspace.h"

/* `report` starts as {0}, and the caller frees it whether or not the scan succeeds. */
bool scan_run(const ScanOptions *options, Report *report, Error *error);

/* Adds one deployment to the report: its loaders and jars, its findings and, unless --no-plan, its plan. It need not
 * be one of the workspace's inputs. */
void scan_deployment(Workspace *workspace, const Deployment *deployment, Report *report);
/* Fills in the totals, the JDK and what was left unchecked, and sorts the findings. */
void scan_finish(const Workspace *workspace, Report *report);

#endif
