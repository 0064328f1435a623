/* SARIF 2.1.0 for GitHub's code scanning, and GitLab's Code Quality report. Both want a place in the repository for
 * each result. Jars are rarely committed, so results point at the build file where there is one. */
#include "reports/formats.h"

#include "base/escape.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/map.h"
#include "reports/text_finding.h"

#include <string.h>

/* GitHub keeps 5,000 results of a run, and refuses a file of more than 10 MB once gzipped. */
enum { RESULTS_MAX = 5000, SARIF_BYTES_MAX = 9 << 20, RESULT_FRAME_BYTES = 512 };

/* NULL if there is none. */
static const char *find_anchor(const View *view) {
    static const char *const build_files[] = {"pom.xml", "build.gradle.kts", "build.gradle", "build.sbt"};
    const char *anchor = view->options->anchor, *directory = view->options->directory;
    while (anchor && strncmp(anchor, "./", 2) == 0) anchor += 2;
    for (size_t i = 0; !anchor && directory && i < COUNT_OF(build_files); i++)
        if (path_is_file(path_join(view->arena, directory, build_files[i]))) anchor = build_files[i];
    return anchor;
}

/* Absolute only if it lies outside the working directory. */
static const char *locate(const View *view, const char *anchor, const Finding *finding) {
    const char *path = anchor ? anchor : finding->winner;
    if (!path && finding->parties.count) path = finding->parties.items->jar;
    if (!path) path = *finding->deployment ? finding->deployment : "classpath";
    return view_path(view, NULL, path);
}

/* Two deployments may share a cause, and both consumers merge equal fingerprints. This counts from 1. */
static unsigned occurrence(Map *seen, const Finding *finding) {
    return map_tally(seen, hash_text(finding->fingerprint));
}

static const char *headline(const View *view, const Finding *finding) {
    return escape_text(view->arena, ESCAPE_TERMINAL, view_message(view, finding));
}

static void add_message(cJSON *object, const char *key, const char *text) {
    cJSON_AddStringToObject(cJSON_AddObjectToObject(object, key), "text", text);
}

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* In a SARIF message, [text](target) is a link and {0} a placeholder (sections 3.11.5 and 3.11.6). A backslash
 * escapes a bracket only inside a link, so what would be a link is parted by a space. */
static const char *as_sarif_text(Arena *arena, const char *text) {
    Buffer escaped = {0};
    for (; *text; text++) {
        if (*text == '{' || *text == '}') buffer_add_char(&escaped, *text);
        buffer_add_char(&escaped, *text);
        if (text[0] == ']' && text[1] == '(') buffer_add_char(&escaped, ' ');
    }
    return buffer_finish(&escaped, arena);
}

static void add_driver(cJSON *run) {
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "jarclash");
    cJSON_AddStringToObject(driver, "version", JARCLASH_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (Rule each = 0; each < RULE_COUNT; each++) {
        cJSON *rule = add_object(rules);
        cJSON_AddStringToObject(rule, "id", rule_info(each)->name);
        add_message(rule, "shortDescription", rule_info(each)->summary);
        add_message(rule, "fullDescription", rule_info(each)->summary);
        add_message(rule, "help", rule_info(each)->help);
    }
}

static void add_location(cJSON *result, const char *uri) {
    static const char *const corners[] = {"startLine", "startColumn", "endLine", "endColumn"};
    cJSON *place = cJSON_AddObjectToObject(add_object(cJSON_AddArrayToObject(result, "locations")), "physicalLocation");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(place, "artifactLocation"), "uri", uri);
    cJSON *region = cJSON_AddObjectToObject(place, "region");
    for (size_t i = 0; i < COUNT_OF(corners); i++) cJSON_AddNumberToObject(region, corners[i], 1);
}

/* Returns how many findings it had room for. */
static size_t add_results(const View *view, cJSON *results) {
    Arena *arena = view->arena;
    const char *anchor = find_anchor(view);
    size_t added = 0, bytes = 0;
    Map seen = {0};
    VEC_EACH (finding, &view->report->findings) {
        const char *path = locate(view, anchor, finding);
        const char *uri =
            arena_printf(arena, "%s%s", *path == '/' ? "file://" : "", escape_text(arena, ESCAPE_URI, path));
        const char *text = as_sarif_text(
            arena, arena_printf(arena, "%s.\n%s", headline(view, finding), text_finding_body(view, finding)));
        bytes += strlen(text) + strlen(uri) + RESULT_FRAME_BYTES;
        if (added == RESULTS_MAX || bytes > SARIF_BYTES_MAX) break;
        cJSON *result = add_object(results);
        cJSON_AddStringToObject(result, "ruleId", rule_info(finding->rule)->name);
        cJSON_AddNumberToObject(result, "ruleIndex", finding->rule);
        cJSON_AddStringToObject(result, "level", severity_name(finding->severity));
        add_message(result, "message", text);
        add_location(result, uri);
        cJSON_AddStringToObject(cJSON_AddObjectToObject(result, "partialFingerprints"), "primaryLocationLineHash",
                                arena_printf(arena, "%s:%u", finding->fingerprint, occurrence(&seen, finding)));
        added++;
    }
    map_free(&seen);
    return added;
}

static void add_invocation(const View *view, cJSON *run, size_t left_out) {
    Strings notices = view_notices(view);
    if (left_out) VEC_PUSH(view->arena, &notices, view_left_out(view, left_out, "finding", "findings"));
    cJSON *invocation = add_object(cJSON_AddArrayToObject(run, "invocations"));
    cJSON_AddTrueToObject(invocation, "executionSuccessful");
    cJSON *notifications = cJSON_AddArrayToObject(invocation, "toolExecutionNotifications");
    VEC_EACH (notice, &notices) {
        cJSON *notification = add_object(notifications);
        cJSON_AddStringToObject(notification, "level", "note");
        add_message(notification, "message",
                    as_sarif_text(view->arena, escape_text(view->arena, ESCAPE_TERMINAL, *notice)));
    }
}

void sarif_render(const View *view) {
    cJSON *log = cJSON_CreateObject();
    cJSON_AddStringToObject(log, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    cJSON_AddStringToObject(log, "version", "2.1.0");
    cJSON *run = add_object(cJSON_AddArrayToObject(log, "runs"));
    add_driver(run);
    size_t added = add_results(view, cJSON_AddArrayToObject(run, "results"));
    add_invocation(view, run, view->report->findings.count - added);
    json_print_indented(log, view->out);
}

static cJSON *build_issue(const View *view, const Finding *finding, const char *path, unsigned number) {
    static const char *const severities[] = {"info", "minor", "critical"};
    const char *rule = rule_info(finding->rule)->name;
    cJSON *issue = cJSON_CreateObject();
    /* GitLab shows the description, but not the check's name. */
    cJSON_AddStringToObject(issue, "description", arena_printf(view->arena, "%s: %s", rule, headline(view, finding)));
    cJSON_AddStringToObject(issue, "check_name", rule);
    cJSON_AddStringToObject(issue, "fingerprint",
                            number > 1 ? arena_printf(view->arena, "%s-%u", finding->fingerprint, number)
                                       : finding->fingerprint);
    cJSON_AddStringToObject(issue, "severity", severities[finding->severity]);
    cJSON *location = cJSON_AddObjectToObject(issue, "location");
    cJSON_AddStringToObject(location, "path",
                            escape_text(view->arena, ESCAPE_TERMINAL, *path == '/' ? path_name(path) : path));
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(location, "lines"), "begin", 1);
    return issue;
}

void gitlab_render(const View *view) {
    const Findings *findings = &view->report->findings;
    const char *anchor = find_anchor(view);
    Map seen = {0};
    fputc('[', view->out);
    VEC_EACH (finding, findings) {
        fputs(finding == findings->items ? "\n" : ",\n", view->out);
        json_print(build_issue(view, finding, locate(view, anchor, finding), occurrence(&seen, finding)), view->out);
    }
    fputs(findings->count ? "\n]\n" : "]\n", view->out);
    map_free(&seen);
}
