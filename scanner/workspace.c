#include "workspace.h"

#include "deploy/inputs.h"

const char workspace_no_jdk_notice[] =
    "No JDK was found, so references to JDK classes and members, class versions, multi-release entries and the "
    "packages that a JDK hides were left unchecked; give --jdk HOME.";

bool workspace_open(Workspace *workspace, const ScanOptions *options, Error *error) {
    *workspace = (Workspace){.options = options};
    if (!jdk_open(options->jdk, &workspace->jdk, error)) return false;
    workspace->library = library_open(options, true, error);
    if (!workspace->library) {
        jdk_close(workspace->jdk);
        return false;
    }
    catalog_init(&workspace->catalog, workspace->jdk, options->threads);
    return true;
}

bool workspace_resolve(Workspace *workspace, Error *error) {
    return inputs_resolve(&workspace->arena, workspace->library, workspace->options, workspace->catalog.java_release,
                          &workspace->inputs, error);
}

World *workspace_link(Workspace *workspace, const Deployment *deployment, const World *base) {
    Arena scratch = {0};
    Jars jars = deployment_jars(&scratch, deployment), unread = {0};
    VEC_EACH (jar, &jars)
        if (!(*jar)->code) VEC_PUSH(&scratch, &unread, *jar);
    if (unread.count) library_load(workspace->library, &unread, LOAD_CODE);
    arena_free(&scratch);
    return world_link(&workspace->catalog, deployment, base);
}

void workspace_progress(const Workspace *workspace, const char *stage) {
    const ScanOptions *options = workspace->options;
    if (options->progress) options->progress(options->progress_context, stage, 0, 0);
}

bool workspace_close(Workspace *workspace, bool succeeded, Error *error) {
    Error later;
    catalog_free(&workspace->catalog);
    bool closed = library_close(workspace->library, succeeded ? error : &later);
    jdk_close(workspace->jdk);
    arena_free(&workspace->arena);
    return succeeded && closed;
}
