/* Duplicated classes, grouped by the set of jars that share them. */
#ifndef JARCLASH_CHECKS_OVERLAPS_H
#define JARCLASH_CHECKS_OVERLAPS_H

#include "link/world.h"
#include "model/report.h"

typedef struct {
    uint32_t loader; /* the lowest that sees all the copies */
    Jars jars;       /* the winner first, then in the order that the loader would try them */
    bool jdk_wins;   /* over all of them */
    Ids names;
    Grades grades;
    bool explained; /* a finding about failures has taken it in */
} SharedClasses;

typedef VEC(SharedClasses) Overlaps;

Overlaps overlaps_find(Arena *arena, const World *world);
/* Adds a duplicate-class note for each that is not `explained`. */
void overlaps_report(const Overlaps *overlaps, const World *world, Report *report);

#endif
