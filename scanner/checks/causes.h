/* Gathers symptoms into findings: one for each jar at fault, way of being at fault, and severity. */
#ifndef JARCLASH_CHECKS_CAUSES_H
#define JARCLASH_CHECKS_CAUSES_H

#include "checks/diagnosis.h"

/* The symptoms of one finding, the most telling first, each failure once. */
typedef struct {
    Rule rule;
    Severity severity;
    Jar *culprit;
    VEC(const Symptom *) symptoms;
    size_t finding; /* its position among the report's */
} Syndrome;

typedef VEC(Syndrome) Syndromes;

/* Leaves out those below `least`. */
Syndromes causes_gather(Arena *arena, const Symptoms *symptoms, Severity least);

#endif
