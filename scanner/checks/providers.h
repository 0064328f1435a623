/* Service files that name a provider which is absent, or which cannot be loaded or created. */
#ifndef JARCLASH_CHECKS_PROVIDERS_H
#define JARCLASH_CHECKS_PROVIDERS_H

#include "checks/diagnosis.h"

/* Until the diagnosis is ranked, only what the engine itself looks up can be more than a note. */
void providers_check(const Diagnosis *diagnosis, Report *report);

#endif
