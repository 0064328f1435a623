/* Changes to an engine's configuration, and to the lists that classpaths are given in. */
#include "advice/steps.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/text.h"
#include "deploy/classpath.h"
#include "deploy/flink.h"
#include "deploy/settings_write.h"
#include "deploy/spark.h"

#define SOURCE_PLAN "the plan"

/* A step writes a file once, with all that it and the earlier steps changed there. */
static void write_file(Edit *edit, const char *path, const char *text) {
    VEC_EACH (operation, &edit->step.operations) {
        if (operation->kind != OPERATION_WRITE || !text_equal(operation->to, path)) continue;
        operation->from = text;
        return;
    }
    VEC_PUSH(edit->arena, &edit->step.operations, (Operation){OPERATION_WRITE, text, path});
}

static void write_settings(Edit *edit) {
    Settings planned = {0};
    VEC_EACH (setting, &edit->deployment.settings)
        if (text_equal(setting->source, SOURCE_PLAN)) VEC_PUSH(edit->arena, &planned, *setting);
    Error error;
    const char *text = settings_rewritten(edit->arena, edit->deployment.settings_file, &planned, &error);
    if (text)
        write_file(edit, edit->deployment.settings_file, text);
    else
        EDIT_UNCHECKED(edit, "%s; make the change by hand.", error.message);
}

/* Sets an engine's setting, in the deployment and in its file. */
static void edit_set(Edit *edit, const char *key, const char *value) {
    Arena *arena = edit->arena;
    Deployment *deployment = &edit->deployment;
    const char *pair = arena_printf(arena, "%s=%s", key, value);
    if (!edit->step.with) edit->step.with = pair;
    Setting *old = settings_find(&deployment->settings, key);
    /* What the command line sets, no file can change. */
    if (old && text_equal(old->source, "--conf")) {
        old->value = value;
        const char *flag = deployment->engine == ENGINE_SPARK ? "--conf " : "-D";
        edit_add_snippet(edit, "Command line", "sh",
                         arena_printf(arena, "%s%s", flag, escape_text(arena, ESCAPE_SHELL, pair)));
        return;
    }
    if (old)
        *old = (Setting){key, value, SOURCE_PLAN};
    else
        VEC_PUSH(arena, &deployment->settings, (Setting){key, value, SOURCE_PLAN});
    SettingsFormat format = settings_format(deployment->settings_file);
    edit_add_snippet(edit, path_name(deployment->settings_file), format == FORMAT_PROPERTIES ? "properties" : "yaml",
                     settings_line(arena, format, key, value));
    write_settings(edit);
}

static const char *current_value(const Edit *edit, const char *key) {
    const Setting *setting = settings_find(&edit->deployment.settings, key);
    return setting ? setting->value : NULL;
}

/* The slots of one list, or with NULL of the whole loader; an untouched wildcard stays one. */
static Strings list_elements(Arena *arena, const Loader *loader, const char *list) {
    Strings elements = {0};
    VEC_EACH (slot, &loader->slots) {
        if ((list && !text_equal(slot->list, list)) || slot->named_by || slot->jar->outer) continue;
        const char *element = slot_path(slot);
        if (slot->list && slot->folder) element = path_join(arena, slot->folder, "*");
        if (!elements.count || !text_equal(*VEC_LAST(&elements), element)) VEC_PUSH(arena, &elements, element);
    }
    return elements;
}

/* The driver and the executors must agree, so the other's list gains and loses what this one does. */
static void set_extra_class_paths(Edit *edit, const char *key, const Strings *elements) {
    Arena *arena = edit->arena;
    const char *other_key = text_starts(key, "spark.driver.") ? "spark.executor." SPARK_EXTRA_CLASS_PATH
                                                              : "spark.driver." SPARK_EXTRA_CLASS_PATH;
    Strings old = setting_items(arena, current_value(edit, key), ":");
    Strings old_other = setting_items(arena, current_value(edit, other_key), ":"), other = {0};
    VEC_EACH (element, elements)
        if (!strings_contain(&old, *element) || strings_contain(&old_other, *element))
            VEC_PUSH(arena, &other, *element);
    VEC_EACH (element, &old_other)
        if (!strings_contain(&old, *element) && !strings_contain(&other, *element)) VEC_PUSH(arena, &other, *element);
    edit_set(edit, key, strings_join(arena, elements, ":"));
    edit_set(edit, other_key, strings_join(arena, &other, ":"));
}

/* No slot stands for a URL, or for a folder that is only on the cluster, and they must stay in the setting. */
static void keep_unseen(Edit *edit, const char *key, const char *separators, Strings *elements) {
    Strings old = setting_items(edit->arena, current_value(edit, key), separators);
    VEC_EACH (element, &old) {
        const char *path = url_local_path(edit->arena, *element);
        if (path && strchr(path, '*')) path = path_parent(edit->arena, path);
        if (!path || (!path_is_file(path) && !path_is_directory(path) && !strings_contain(elements, *element)))
            VEC_PUSH(edit->arena, elements, *element);
    }
}

static void write_setting_list(Edit *edit, const char *key, Strings elements) {
    bool is_flink = edit->deployment.engine == ENGINE_FLINK;
    bool holds_urls = is_flink || text_equal(key, SPARK_JARS) || text_ends(key, ".path");
    const char *separator = is_flink ? ";" : holds_urls ? "," : ":";
    if (is_flink)
        VEC_EACH (element, &elements)
            *element = arena_printf(edit->arena, "file://%s", escape_text(edit->arena, ESCAPE_URI, *element));
    keep_unseen(edit, key, separator, &elements);
    if (text_ends(key, SPARK_EXTRA_CLASS_PATH))
        set_extra_class_paths(edit, key, &elements);
    else
        edit_set(edit, key, strings_join(edit->arena, &elements, separator));
}

void edit_write_list(Edit *edit, const Loader *loader, const char *list) {
    Arena *arena = edit->arena;
    Strings elements = list_elements(arena, loader, list);
    if (list && (text_starts(list, "spark.") || text_starts(list, "pipeline.")) && edit->deployment.settings_file) {
        write_setting_list(edit, list, elements);
        return;
    }
    const char *classpath = strings_join(arena, &elements, ":"), *word = escape_text(arena, ESCAPE_SHELL, classpath);
    const char *file = text_equal(list, ORIGIN_CLASSPATH) ? edit->deployment.classpath_file
                       : text_equal(list, ORIGIN_HADOOP)  ? edit->deployment.hadoop_classpath_file
                                                          : NULL;
    if (file) write_file(edit, file, classpath);
    bool is_variable = list && !list[strspn(list, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")];
    const char *variable =
        text_equal(list, ORIGIN_HADOOP) && edit->deployment.engine == ENGINE_SPARK ? "SPARK_DIST_CLASSPATH" : list;
    edit_add_snippet(edit, "Classpath", "sh",
                     arena_printf(arena, "export %s=%s", is_variable ? variable : "CLASSPATH", word));
}

static bool set_resolve_order(Edit *edit, Loader *loader) {
    Delegation wanted = edit->change->delegation;
    if (loader->kind != LOADER_USER || wanted == loader->delegation || wanted == DELEGATE_ISOLATED) return false;
    bool child_first = wanted == DELEGATE_CHILD_FIRST;
    loader->delegation = wanted;
    if (edit->deployment.engine == ENGINE_FLINK) {
        edit_set(edit, FLINK_RESOLVE_ORDER, child_first ? "child-first" : "parent-first");
        EDIT_SUMMARY(edit, "set " FLINK_RESOLVE_ORDER " to %s", child_first ? "child-first" : "parent-first");
    } else {
        edit_set(edit, "spark.driver." SPARK_USER_FIRST, child_first ? "true" : "false");
        edit_set(edit, "spark.executor." SPARK_USER_FIRST, child_first ? "true" : "false");
        EDIT_SUMMARY(edit, "turn " SPARK_USER_FIRST " %s for the driver and the executors", child_first ? "on" : "off");
    }
    return true;
}

static const char *prefixes_key(Engine engine, LoaderKind kind) {
    if (engine == ENGINE_SPARK) return kind == LOADER_COMPONENT ? SPARK_SHARED_PREFIXES : NULL;
    if (kind == LOADER_PLUGIN) return FLINK_PLUGIN_PATTERNS FLINK_ADDITIONAL;
    return kind == LOADER_USER ? FLINK_PATTERNS FLINK_ADDITIONAL : NULL;
}

static bool add_parent_first_prefix(Edit *edit, LoaderKind kind) {
    Arena *arena = edit->arena;
    const char *prefix = edit->change->prefix, *key = prefixes_key(edit->deployment.engine, kind);
    const char *separator = edit->deployment.engine == ENGINE_SPARK ? "," : ";";
    if (!key || !*prefix || strpbrk(prefix, ";,#\n\r")) return false;
    Strings prefixes = setting_items(arena, current_value(edit, key), separator);
    if (strings_contain(&prefixes, prefix)) return false;
    VEC_PUSH(arena, &prefixes, prefix);
    edit_set(edit, key, strings_join(arena, &prefixes, separator));
    /* One setting serves every plugin. */
    VEC_EACH (loader, &edit->deployment.loaders) {
        if (loader->kind != kind) continue;
        VEC_RESERVE(arena, &loader->rules, 1);
        memmove(loader->rules.items + 1, loader->rules.items, loader->rules.count++ * sizeof *loader->rules.items);
        loader->rules.items[0] = (DelegationRule){prefix, DELEGATE_PARENT_FIRST};
    }
    EDIT_SUMMARY(edit, "load %s parent-first", prefix);
    return true;
}

bool steps_configure(Edit *edit) {
    Deployment *deployment = &edit->deployment;
    if (!deployment->settings_file) return false;
    if (!edit->change->jar) edit->step.jar = deployment->settings_file;
    Loader *loader = &deployment->loaders.items[edit->change->loader];
    return edit->change->prefix ? add_parent_first_prefix(edit, loader->kind) : set_resolve_order(edit, loader);
}
