/* Shows "owner#name:descriptor" as a Java programmer writes it. */
#ifndef JARCLASH_REPORTS_SYMBOLS_H
#define JARCLASH_REPORTS_SYMBOLS_H

#include "model/report.h"

/* "a.b.Types$Builder.as(Annotation)"; in full, "a.b.Types$Builder.as(a.b.Annotation): void". A class, or anything
 * that does not parse, stays as it is. */
const char *symbol_show(Arena *arena, const char *symbol, bool in_full);
/* One for each failure: in full only where two different symbols would otherwise read alike. */
Strings symbols_show(Arena *arena, const ReportedFailures *failures);

#endif
