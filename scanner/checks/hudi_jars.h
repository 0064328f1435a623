/* What Hudi's checks share: a deployment's Hudi jars, and the start of a finding about them. */
#ifndef JARCLASH_CHECKS_HUDI_JARS_H
#define JARCLASH_CHECKS_HUDI_JARS_H

#include "checks/hudi.h"

typedef struct {
    HudiJar hudi;
    const Slot *slot;
    const Loader *loader;
    const Deployment *deployment;
    bool is_wrong; /* it has been reported as made for another engine */
} HudiSlot;

/* Those that the job sees, in the order that it asks for them. */
typedef VEC(HudiSlot) HudiSlots;

/* "Hudi 1.0.2 for Spark 3.5 and Scala 2.12" */
const char *hudi_describe(Arena *arena, const HudiJar *hudi);
void hudi_add_party(Report *report, Finding *finding, const HudiSlot *at, JarPart part);
/* Fingerprints the finding by these jars, the second of which may be NULL, and adds it. */
void hudi_report(Report *report, Finding *finding, const Jar *jar, const Jar *other);

void hudi_check_engine(const Deployment *deployment, unsigned java_release, HudiSlots *slots, Report *report);
void hudi_check_mixture(const Deployment *deployment, const HudiSlots *slots, Report *report);

#define HUDI_DETAIL(report, finding, ...)                                                                              \
    VEC_PUSH(&(report)->arena, &(finding)->details, arena_printf(&(report)->arena, __VA_ARGS__))

#endif
