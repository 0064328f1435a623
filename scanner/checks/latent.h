/* Latent clashes: classes that different artifacts of one repository hold. */
#ifndef JARCLASH_CHECKS_LATENT_H
#define JARCLASH_CHECKS_LATENT_H

#include "input/library.h"
#include "model/report.h"

/* Every finding of latent_check weighs less than this. */
enum { LATENT_WEIGHT_LIMIT = 1000000 };

/* Loads the jars' listings. Adds a finding for each set of artifacts that share classes and for each artifact with a
 * damaged jar; adds the repository to the report, and its jars and classes to the report's counts. */
void latent_check(Library *library, const Repository *repository, unsigned threads, Report *report);

#endif
