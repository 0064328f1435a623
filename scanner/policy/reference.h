/* Recognises a broken reference in another scan, of jars that may have been rebuilt since. */
#ifndef JARCLASH_POLICY_REFERENCE_H
#define JARCLASH_POLICY_REFERENCE_H

#include "base/map.h"
#include "model/report.h"

/* "NoSuchMethodError a.Caller -> b.Owner#name:()V", as printable UTF-8. It leaves out the calling method and the
 * numbers of anonymous classes, which change with any edit of the caller. */
const char *reference_key(Arena *arena, const ReportedFailure *failure);

/* Starts as {0}; map_free releases it. */
typedef Map ReferenceSet;

void references_add(ReferenceSet *set, const char *key, bool reachable);
/* Those that the set lacks, or has only as unreachable while they are reachable now. */
ReportedFailures references_beyond(Arena *arena, const ReferenceSet *set, const ReportedFailures *failures);

#endif
