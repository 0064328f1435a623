/* What changed between two reports: two releases of a deployment, or two nodes of a cluster. */
#ifndef JARCLASH_MODEL_DIFF_H
#define JARCLASH_MODEL_DIFF_H

#include "model/report.h"

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED } DiffKind;

/* In each of these, the side that does not exist is NULL. */
typedef struct {
    DiffKind change;
    const ReportedJar *before, *after;
} JarChange;

/* Classes that loaded from one jar and now load from another. */
typedef struct {
    const char *before, *after;
    Grades grades;
} WinnerChange;

/* The engine, Hudi or Java version, or an engine setting. */
typedef struct {
    const char *key, *before, *after;
} SettingChange;

typedef struct {
    DiffKind change;
    const Finding *before, *after;
    ReportedFailures broken, mended; /* where it is on both sides: the failures of only `after`, and of only `before` */
    bool new_winner;
    bool worse; /* it is added, more severe than before, or breaks a reachable reference that worked */
} FindingChange;

/* Points into its two reports. */
typedef struct {
    const char *before_path, *after_path;
    Report before, after;
    Arena arena;
    VEC(FindingChange) findings; /* the worse ones first, most severe first */
    VEC(WinnerChange) winners;
    VEC(JarChange) jars;
    VEC(SettingChange) settings;
} Diff;

typedef struct {
    size_t worse[SEVERITY_ERROR + 1]; /* by severity */
    size_t fixed, changed;            /* `changed` leaves out the worse */
} DiffCounts;

DiffCounts diff_count(const Diff *diff);
/* Whether a finding that is new or worse is at or above the threshold. */
bool diff_fails(const Diff *diff, FailOn fail_on);
/* The finding as it is now, or as it last was. */
const Finding *change_finding(const FindingChange *change);

#endif
