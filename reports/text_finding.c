#include "reports/text_finding.h"

#include "base/text.h"
#include "reports/symbols.h"

/* How much of each list is shown without -v. */
enum { PARTIES_SHOWN = 6, FAILURES_SHOWN = 3, PATH_ENDS_SHOWN = 2, DETAILS_SHOWN = 4, LOSSES_SHOWN = 3 };

static void add_row(const View *view, Rows *rows, const char *label, const char *text) {
    VEC_PUSH(view->arena, rows, (Row){label, STYLE_CYAN, text, NULL});
}

static void add_rest(const View *view, Rows *rows, size_t count) {
    if (count) add_row(view, rows, "", view_more(view, count));
}

static void add_list(const View *view, Rows *rows, const char *label, const Strings *lines, size_t limit) {
    size_t shown = view_shown(view, lines->count, limit);
    for (size_t i = 0; i < shown; i++) add_row(view, rows, i ? "" : label, lines->items[i]);
    add_rest(view, rows, lines->count - shown);
}

static void add_parties(const View *view, Rows *rows, const Finding *finding) {
    size_t shown = view_shown(view, finding->parties.count, PARTIES_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        const Party *party = &finding->parties.items[i];
        Row row = {view_part(party->part), STYLE_CYAN, view_jar(view, finding, party->jar), party->remark};
        VEC_PUSH(view->arena, rows, row);
        if (party->via.count)
            add_row(view, rows, "",
                    arena_printf(view->arena, "  via %s", strings_join(view->arena, &party->via, " > ")));
    }
    add_rest(view, rows, finding->parties.count - shown);
    if (finding->unstable)
        add_row(view, rows, "unstable", "directory order or locale picks the winner, so another node may differ");
}

static const char *classes_line(const View *view, const Finding *finding) {
    const char *example = view_main_class(view, finding);
    if (finding->classes.count == 1) return example;
    return arena_printf(view->arena, "%s, such as %s", view_classes(view, finding), example);
}

static void add_classes(const View *view, Rows *rows, const Finding *finding) {
    if (!finding->classes.count) return;
    if (!view_is_verbose(view) || finding->classes.count == 1) {
        add_row(view, rows, "classes", classes_line(view, finding));
        return;
    }
    add_row(view, rows, "classes", view_classes(view, finding));
    add_list(view, rows, "", &finding->classes, 0);
}

void text_add_failures(const View *view, Rows *rows, Row heading, const ReportedFailures *failures) {
    if (!failures->count) return;
    Strings symbols = symbols_show(view->arena, failures), examples = {0};
    size_t heading_at = rows->count, shown = 0;
    VEC_PUSH(view->arena, rows, heading);
    for (size_t i = 0; i < failures->count && (view_is_verbose(view) || shown < FAILURES_SHOWN); i++) {
        const ReportedFailure *failure = &failures->items[i];
        if (!view_is_verbose(view) && strings_contain(&examples, failure->symbol)) continue;
        if (!i || !text_equal(failure[-1].symbol, failure->symbol) || !text_equal(failure[-1].kind, failure->kind))
            add_row(view, rows, "", arena_printf(view->arena, "%s %s", failure->kind, symbols.items[i]));
        add_row(view, rows, "", arena_printf(view->arena, "  in %s", view_caller(view, failure)));
        VEC_PUSH(view->arena, &examples, failure->symbol);
        shown++;
    }
    if (shown < failures->count) rows->items[heading_at].text = arena_printf(view->arena, "%s, such as", heading.text);
}

static void add_call_path(const View *view, Rows *rows, const Strings *path) {
    size_t skipped = path->count - view_shown(view, path->count, (size_t)2 * PATH_ENDS_SHOWN);
    for (size_t i = 0; i < path->count; i++) {
        const char *call = path->items[i];
        if (i == PATH_ENDS_SHOWN && skipped) {
            call = arena_printf(view->arena, "(%zu more calls)", skipped);
            i += skipped - 1;
        }
        add_row(view, rows, i ? "" : "reached",
                arena_printf(view->arena, "%s %s", i ? "  ->" : "from the entry point", call));
    }
}

static void add_snippets(const View *view, Rows *rows, const Step *step) {
    VEC_EACH (snippet, &step->snippets) {
        if (!view_snippet_leads(step, snippet) && !view_is_verbose(view)) continue;
        add_row(view, rows, "", arena_printf(view->arena, "%s:", snippet->label));
        Strings lines = strings_split(view->arena, snippet->text, "\n");
        VEC_EACH (line, &lines) add_row(view, rows, "", arena_printf(view->arena, "  %s", *line));
    }
}

static void add_step_details(const View *view, Rows *rows, const Step *step) {
    size_t shown = view_shown(view, step->loses.count, LOSSES_SHOWN);
    for (size_t i = 0; i < shown; i++)
        add_row(view, rows, "", arena_printf(view->arena, "loses: %s", step->loses.items[i]));
    add_rest(view, rows, step->loses.count - shown);
    VEC_EACH (reason, &step->unchecked) add_row(view, rows, "", arena_printf(view->arena, "unchecked: %s", *reason));
    add_snippets(view, rows, step);
}

static void add_fixes(const View *view, Rows *rows, const Finding *finding, bool plan_follows) {
    static const Style styles[] = {STYLE_GREEN, STYLE_GREEN, STYLE_YELLOW, STYLE_RED};
    VEC_EACH (fix, &finding->fixes) {
        const char *outcome = fix->outcome && *fix->outcome ? fix->outcome : NULL;
        VEC_PUSH(view->arena, rows, (Row){view_fix_label(fix), styles[fix->verdict], fix->summary, outcome});
        if (fix->verdict == FIX_RECOMMENDED && plan_follows) continue;
        if (!view_is_verbose(view) && fix->verdict == FIX_WORKS && !view_is_exclusion(fix)) continue;
        VEC_EACH (step, &fix->steps) {
            if (fix->steps.count > 1)
                add_row(view, rows, "",
                        arena_printf(view->arena, "%td. %s", step - fix->steps.items + 1, step->summary));
            if (view_is_verbose(view) || fix->verdict != FIX_UNVERIFIED)
                add_step_details(view, rows, step);
            else
                add_snippets(view, rows, step); /* the outcome says why it is untried */
        }
    }
    if (!finding->fixes.count && finding->severity != SEVERITY_NOTE)
        add_row(view, rows, "help", rule_info(finding->rule)->help);
}

static void write_body(const View *view, const Finding *finding, bool plan_follows) {
    Rows rows = {0};
    add_parties(view, &rows, finding);
    add_classes(view, &rows, finding);
    Row breaks = {"breaks", STYLE_CYAN, view_breaks(view, &finding->failures), NULL};
    text_add_failures(view, &rows, breaks, &finding->failures);
    add_call_path(view, &rows, &finding->call_path);
    add_list(view, &rows, "detail", &finding->details, DETAILS_SHOWN);
    terminal_rows(view, &rows);
    rows.count = 0; /* outcomes get a column of their own, apart from the jars' remarks */
    add_fixes(view, &rows, finding, plan_follows);
    if (view_is_verbose(view)) add_row(view, &rows, "id", finding->fingerprint);
    terminal_rows(view, &rows);
}

void text_write_headline(const View *view, const Finding *finding) {
    const char *where = view_where(view, finding->deployment);
    terminal_put(view, terminal_severity_style(finding->severity),
                 arena_printf(view->arena, "%s[%s]", severity_name(finding->severity), rule_info(finding->rule)->name));
    fputs(": ", view->out);
    terminal_put(view, finding->severity == SEVERITY_ERROR ? STYLE_BOLD : STYLE_PLAIN, finding->message);
    terminal_line(view, STYLE_DIM, where ? arena_printf(view->arena, " (%s)", where) : "");
}

const char *text_evidence(const View *view, const Finding *finding) {
    if (!finding->failures.count) {
        const char *example = view_main_class(view, finding);
        if (!example) return finding->details.count ? finding->details.items[0] : NULL;
        return arena_printf(view->arena, "%s %s", finding->classes.count > 1 ? "classes such as" : "class", example);
    }
    const ReportedFailure *first = finding->failures.items;
    const char *rest = finding->failures.count == 1
                           ? ""
                           : arena_printf(view->arena, ", %s", view_more(view, finding->failures.count - 1));
    return arena_printf(view->arena, "%s %s%s", first->kind, symbol_show(view->arena, first->symbol, false), rest);
}

void text_write_finding(const View *view, const Finding *finding, bool plan_follows) {
    text_write_headline(view, finding);
    write_body(view, finding, plan_follows);
}

void text_write_step(const View *view, const Step *step, size_t number) {
    const char *where = view_where(view, step->deployment);
    const char *status = view_step_status(step);
    Rows rows = {0};
    Row heading = {arena_printf(view->arena, "step %zu", number), step->verified ? STYLE_GREEN : STYLE_YELLOW,
                   step->summary, where ? arena_printf(view->arena, "%s, on %s", status, where) : status};
    VEC_PUSH(view->arena, &rows, heading);
    add_step_details(view, &rows, step);
    terminal_rows(view, &rows);
}

const char *text_finding_body(const View *view, const Finding *finding) {
    char *bytes = NULL;
    size_t size = 0;
    Arena scratch = {0};
    View plain = {view->report, &(RenderOptions){.directory = view->options->directory}, open_memstream(&bytes, &size),
                  .arena = &scratch};
    if (!plain.out) memory_exhausted();
    write_body(&plain, finding, false);
    if (fclose(plain.out) != 0) memory_exhausted();
    const char *body = arena_string(view->arena, bytes);
    free(bytes);
    arena_free(&scratch);
    return body;
}
