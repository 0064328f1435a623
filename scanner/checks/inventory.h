/* Describes a deployment for the report: its engine, loaders, settings, jars and overlaps. */
#ifndef JARCLASH_CHECKS_INVENTORY_H
#define JARCLASH_CHECKS_INVENTORY_H

#include "checks/overlaps.h"

void inventory_add(const Deployment *deployment, const Overlaps *overlaps, Report *report);

#endif
