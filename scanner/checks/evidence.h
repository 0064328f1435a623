/* Sentences that say more about a symptom than its error does. */
#ifndef JARCLASH_CHECKS_EVIDENCE_H
#define JARCLASH_CHECKS_EVIDENCE_H

#include "checks/diagnosis.h"

/* Adds what there is to say of the finding's most telling symptom. */
void evidence_add(Arena *arena, const Symptom *symptom, Finding *finding);
ReportedFailure evidence_failure(Arena *arena, const Symptom *symptom);

#endif
