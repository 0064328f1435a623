/* An engine's install: how one is recognised, and what building its loaders takes for any engine. */
#ifndef JARCLASH_DEPLOY_INSTALL_H
#define JARCLASH_DEPLOY_INSTALL_H

#include "deploy/classpath.h"

typedef struct {
    Engine engine;
    const char *home, *lib;
} Install;

/* Whether the folder is an install's home, or its lib/ or jars/. It opens only jars that are sure to be needed. */
bool install_recognise(Resolver *resolver, const char *folder, Install *install);
/* Whether file names alone show that the jar's folder is an install's lib/ or the like. */
bool install_around(Resolver *resolver, const char *jar, Install *install);
/* Marks the engine's jar in the system loader, and reads its versions. Finds the engine too, if that is not set. */
void install_identify_engine(Arena *arena, Deployment *deployment, Slots *system);
/* flink-dist, by its name or else its contents; NULL if it is not among the slots. */
Slot *install_find_flink_dist(const Slots *slots);
/* An unknown version counts as the newest. */
bool engine_is_at_least(const Deployment *deployment, const char *version);

/* One install on its way to being a deployment. */
typedef struct {
    Resolver *resolver;
    Deployment *deployment;
    const Slots *job;    /* the jars given beside it */
    Settings configured; /* its file's settings, then those of --conf */
} Assembly;

/* Reads the deployment's settings_file and --conf. */
bool assembly_configure(Assembly *assembly);
/* The setting's value, else the default; NULL if that is too. Lists it among those that shaped the loaders. */
const char *assembly_setting(Assembly *assembly, const char *key, const char *default_value);
/* Likewise for a setting with these few values, in any case; `choices` ends with NULL, and its first is the default.
 * Gives the choice, or NULL with an error. */
const char *assembly_choice(Assembly *assembly, const char *key, const char *const *choices);
/* The engine's own folder of configuration: this variable's, or conf/. */
const char *assembly_conf_folder(Assembly *assembly, const char *variable);
SearchPath assembly_search_path(const Assembly *assembly);
/* Adds the loader with the path's jars; a system loader even if there are none. */
void assembly_add_loader(Assembly *assembly, Loader loader, SearchPath *path);
void assembly_add_rules(Assembly *assembly, Loader *loader, const char *prefixes, Delegation delegation);
/* Takes the packages of --add-exports and --add-opens. `flags` may be NULL. */
void assembly_open_packages(Assembly *assembly, const char *flags);
/* Notes that Hadoop is unknown, if the system loader lacks it and no Hadoop classpath was given. */
void assembly_check_hadoop(Assembly *assembly);

bool flink_assemble(Assembly *assembly);
bool spark_assemble(Assembly *assembly);
bool hadoop_assemble(Assembly *assembly);
bool hive_assemble(Assembly *assembly);

#endif
