#include "reports/view_diff.h"

#include "base/files.h"
#include "base/text.h"

bool view_diff_fails(const View *view, const Diff *diff) {
    return diff_fails(diff, FAIL_ON_ERROR) || diff_fails(diff, view->options->fail_on);
}

const char *view_diff_verdict(const View *view, const Diff *diff) {
    return view_diff_fails(view, diff) ? "FAILED" : "PASSED";
}

const char *view_diff_tally(const View *view, const Diff *diff) {
    DiffCounts counts = diff_count(diff);
    return arena_printf(view->arena, "%s, %s, %s, %zu fixed, %zu changed; %s and %s differ",
                        view_count(view, counts.worse[SEVERITY_ERROR], "new error", "new errors"),
                        view_count(view, counts.worse[SEVERITY_WARNING], "new warning", "new warnings"),
                        view_count(view, counts.worse[SEVERITY_NOTE], "new note", "new notes"), counts.fixed,
                        counts.changed, view_count(view, diff->jars.count, "jar", "jars"),
                        view_count(view, diff->winners.count, "winner", "winners"));
}

static const char *from_to(const View *view, const char *before, const char *after) {
    return arena_printf(view->arena, "%s -> %s", before ? before : "none", after ? after : "none");
}

static Row winner_row(const View *view, const Diff *diff, const WinnerChange *change) {
    const char *text =
        from_to(view, report_jar_place(&diff->before, change->before), report_jar_place(&diff->after, change->after));
    const Grades *grades = &change->grades;
    return (Row){"loads", grades->different_api ? STYLE_YELLOW : STYLE_CYAN, text,
                 view_graded(view, grades_total(grades), grades)};
}

static Row jar_row(const View *view, const Diff *diff, const JarChange *change) {
    if (change->change != CHANGE_CHANGED) {
        bool is_added = change->change == CHANGE_ADDED;
        const ReportedJar *jar = is_added ? change->after : change->before;
        const char *place = report_jar_place(is_added ? &diff->after : &diff->before, jar->path);
        const char *size = view_count(view, jar->classes, "class", "classes");
        return is_added ? (Row){"added", STYLE_GREEN, place, size} : (Row){"removed", STYLE_RED, place, size};
    }
    const char *before = report_jar_place(&diff->before, change->before->path);
    const char *after = report_jar_place(&diff->after, change->after->path);
    const char *text = text_equal(before, after) ? after : from_to(view, before, after);
    if (text_equal(change->before->digest, change->after->digest))
        return (Row){"moved", STYLE_YELLOW, text, "the same contents"};
    if (text_equal(change->before->version, change->after->version))
        return (Row){"changed", STYLE_YELLOW, text, "other contents"};
    return (Row){"changed", STYLE_YELLOW, text, from_to(view, change->before->version, change->after->version)};
}

DiffTables view_diff_tables(const View *view, const Diff *diff) {
    DiffTable all[] = {{"Winners", .id = "winners"}, {"Jars", .id = "jars"}, {"Settings", .id = "settings"}};
    VEC_EACH (change, &diff->winners) VEC_PUSH(view->arena, &all[0].rows, winner_row(view, diff, change));
    VEC_EACH (change, &diff->jars) VEC_PUSH(view->arena, &all[1].rows, jar_row(view, diff, change));
    VEC_EACH (change, &diff->settings)
        VEC_PUSH(view->arena, &all[2].rows,
                 (Row){"changed", STYLE_YELLOW, change->key, from_to(view, change->before, change->after)});
    DiffTables tables = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].rows.count) VEC_PUSH(view->arena, &tables, all[i]);
    return tables;
}

static const char *how_changed(const View *view, const FindingChange *change) {
    Arena *arena = view->arena;
    const Finding *before = change->before, *after = change->after;
    Strings parts = {0};
    if (before->severity != after->severity)
        VEC_PUSH(arena, &parts, from_to(view, severity_name(before->severity), severity_name(after->severity)));
    if (change->new_winner)
        VEC_PUSH(arena, &parts,
                 arena_printf(arena, "the winner was %s", before->winner ? path_name(before->winner) : "none"));
    if (change->broken.count)
        VEC_PUSH(arena, &parts,
                 view_count(view, change->broken.count, "newly broken reference", "newly broken references"));
    if (change->mended.count)
        VEC_PUSH(arena, &parts, view_count(view, change->mended.count, "reference mended", "references mended"));
    return strings_join(arena, &parts, "; ");
}

Row view_change(const View *view, const FindingChange *change) {
    const Finding *finding = change_finding(change);
    const char *text = arena_printf(view->arena, "%s[%s]: %s", severity_name(finding->severity),
                                    rule_info(finding->rule)->name, view_message(view, finding));
    if (!change->after) return (Row){"fixed", STYLE_GREEN, text, NULL};
    if (!change->before) return (Row){"new", terminal_severity_style(finding->severity), text, NULL};
    return (Row){change->worse ? "worse" : "changed", terminal_severity_style(finding->severity), text,
                 how_changed(view, change)};
}

bool view_change_is_minor(const FindingChange *change) {
    return (!change->before || change->before->severity == SEVERITY_NOTE) &&
           (!change->after || change->after->severity == SEVERITY_NOTE);
}
