/* Resolves references (JVMS 5.4.3), and applies the checks that depend on who makes them (5.4.4, 6.5). */
#ifndef JARCLASH_LINK_REFERENCES_H
#define JARCLASH_LINK_REFERENCES_H

#include "link/hierarchy.h"

Target references_resolve(Hierarchy *hierarchy, const Placement *placement, Reference reference);
/* Adds the failures of every use in the class, whose placement has its targets. */
void references_check_class(const World *world, uint32_t caller, Failures *failures);
/* Whether the verifier refuses this member, named through `named`, on a receiver that is not of the caller's class. */
bool references_need_own_receiver(const World *world, uint32_t caller, uint32_t named, Target target);

static inline bool target_resolves(Target target) {
    return target.status <= TARGET_DEPENDS_ON_CALLER;
}

#endif
