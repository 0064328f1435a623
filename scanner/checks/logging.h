/* SLF4J's two classic faults: several bindings, and a bridge that feeds the binding's output back into it. */
#ifndef JARCLASH_CHECKS_LOGGING_H
#define JARCLASH_CHECKS_LOGGING_H

#include "link/world.h"
#include "model/report.h"

void logging_check(const World *world, Report *report);

#endif
