/* Runs every check on one deployment. */
#ifndef JARCLASH_CHECKS_EXAMINATION_H
#define JARCLASH_CHECKS_EXAMINATION_H

#include "checks/causes.h"

/* Adds the findings that do not come from link failures. */
void examine_jars(const Diagnosis *diagnosis, Report *report);
/* Adds all the findings of a ranked diagnosis, and gives the symptoms behind those that have any. */
Syndromes examine(Diagnosis *diagnosis, Report *report);
/* The same, sparing the work of wording link failures that are no errors, and duplicates. */
Syndromes examine_errors(Diagnosis *diagnosis, Report *report);

#endif
