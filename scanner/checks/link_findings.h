/* Words each cause of link failures as a finding. */
#ifndef JARCLASH_CHECKS_LINK_FINDINGS_H
#define JARCLASH_CHECKS_LINK_FINDINGS_H

#include "checks/causes.h"
#include "checks/overlaps.h"

/* `world` is the deployment's own order. Marks the overlaps that the finding takes in. */
Finding link_finding(const Syndrome *syndrome, const World *world, Overlaps *overlaps, Report *report);

#endif
