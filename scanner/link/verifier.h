/* Settles what the verifier requires of other classes (JVMS 4.10.1.2, 4.10.1.8), loading them as HotSpot does. */
#ifndef JARCLASH_LINK_VERIFIER_H
#define JARCLASH_LINK_VERIFIER_H

#include "link/hierarchy.h"

void verifier_check_class(Hierarchy *hierarchy, uint32_t caller, Failures *failures);

#endif
