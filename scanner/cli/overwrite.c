#include "cli/overwrite.h"

#include "base/files.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/stat.h>

static void add_input(Arena *arena, Strings *inputs, const char *path) {
    if (path) VEC_PUSH(arena, inputs, path);
}

static void add_classpath(Arena *arena, Strings *inputs, const char *classpath) {
    if (!classpath) return;
    Strings entries = strings_split(arena, classpath + (*classpath == '@'), *classpath == '@' ? "" : ":");
    VEC_EACH (entry, &entries) add_input(arena, inputs, *entry);
}

static Strings named_inputs(Arena *arena, const Arguments *arguments) {
    const ScanOptions *scan = &arguments->scan;
    Strings inputs = {0};
    if (arguments->command != COMMAND_WHICH && arguments->command != COMMAND_CACHE)
        VEC_EACH (subject, &arguments->subjects)
            add_input(arena, &inputs, text_equal(*subject, "-") ? "/dev/stdin" : *subject);
    VEC_EACH (path, &scan->paths) add_input(arena, &inputs, *path);
    VEC_EACH (classpath, &scan->classpaths) add_classpath(arena, &inputs, *classpath);
    add_classpath(arena, &inputs, scan->hadoop_classpath);
    if (scan->maven_project) {
        add_input(arena, &inputs, scan->maven_project);
        add_input(arena, &inputs, path_join(arena, scan->maven_project, "pom.xml"));
    }
    add_input(arena, &inputs, scan->db);
    add_input(arena, &inputs, arguments->anchor);
    add_input(arena, &inputs, arguments->policy.config ? arguments->policy.config : ".jarclash.yml");
    return inputs;
}

/* Devices do not count: any number of reports may go to /dev/null. */
static bool is_same_file(Arena *arena, const char *output, const char *other) {
    struct stat a, b;
    if (stat(output, &a) != 0) return text_equal(path_absolute(arena, output), path_absolute(arena, other));
    return S_ISREG(a.st_mode) && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* Jars are found by walking folders, so they are known here by what they are. */
static bool is_scannable(const char *path) {
    if (!path_is_file(path)) return false;
    char start[5] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return text_ends(path, ".jar") || text_ends(path, ".class") || text_equal(start, "PK\3\4");
}

static bool claim(Arena *arena, Strings *taken, const char *path, Error *error) {
    if (!path) return true;
    if (is_scannable(path)) return FAIL(error, "will not write over %s: it is a jar or a class file", path);
    VEC_EACH (other, taken)
        if (is_same_file(arena, path, *other))
            return FAIL(error, "will not write %s: this run already reads or writes that file", path);
    VEC_PUSH(arena, taken, path);
    return true;
}

bool overwrite_check(const Arguments *arguments, Error *error) {
    Arena arena = {0};
    Strings taken = named_inputs(&arena, arguments);
    /* A baseline may be renewed in place. */
    bool safe = claim(&arena, &taken, arguments->policy.write_baseline, error);
    add_input(&arena, &taken, arguments->policy.baseline);
    VEC_EACH (to, &arguments->destinations) {
        safe = safe && claim(&arena, &taken, to->path, error);
        if (to->path && to->format == FORMAT_HTML && arguments->linked_stylesheet)
            safe = safe && claim(&arena, &taken, report_stylesheet_path(&arena, to->path), error);
    }
    arena_free(&arena);
    return safe;
}
