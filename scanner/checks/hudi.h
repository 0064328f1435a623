/* Hudi's own rules: which bundle suits which engine, and which of its jars may sit together. */
#ifndef JARCLASH_CHECKS_HUDI_H
#define JARCLASH_CHECKS_HUDI_H

#include "model/report.h"

typedef enum {
    HUDI_MODULE,   /* a thin jar of one module, such as hudi-common */
    HUDI_BUNDLE,   /* several modules, shaded together */
    HUDI_EMBEDDED, /* someone else's jar, such as a job's, with Hudi inside */
} HudiKind;

/* Text is NULL where the jar does not show it. */
typedef struct {
    HudiKind kind;
    const char *flavour;        /* of a bundle: "flink", "spark", "utilities", "utilities-slim", "hadoop-mr"... */
    const char *version;        /* Hudi's, with any vendor's suffix */
    Engine engine;              /* ENGINE_FLINK, ENGINE_SPARK or ENGINE_NONE */
    const char *engine_version; /* "1.15", "3.5" */
    const char *scala_version;  /* "2.12" */
    unsigned table_version;     /* the one it writes; 0 if it lacks that class */
} HudiJar;

/* False if the jar holds no Hudi. Goes by contents, and needs the jar's facts; with its code loaded, it is surer. */
bool hudi_identify(Arena *arena, const Jar *jar, HudiJar *hudi);

/* Adds wrong-bundle, unsupported-engine and mixed-hudi findings. Their first party is the jar at fault; `exclude` and
 * `fixes` are left empty. The deployment's jars have their code. */
void hudi_check(const Deployment *deployment, unsigned java_release, Report *report);
/* Adds a table-version finding if the deployments write different table versions. */
void hudi_check_table_versions(const Inputs *inputs, Report *report);

#endif
