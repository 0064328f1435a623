/* The HTML report as a whole: the verdict and the plan first, then the causes, then the pictures. */
#include "reports/html.h"

#include "base/files.h"
#include "base/text.h"
#include "reports/assets.h"
#include "reports/formats.h"
#include "reports/view_diff.h"

/* Past these, findings and then pictures are only counted, so that any page stays under 2 MB. */
enum { FINDINGS_BYTES_MAX = 1200 << 10, PICTURES_BYTES_MAX = 1600 << 10, OPEN_FINDINGS_MAX = 5, LIST_ITEMS_MAX = 500 };

typedef struct {
    const char *id, *title;
} Section;

/* Sections are written first, since the navigation above them lists those that turned out to exist. */
typedef struct {
    Markup html;
    VEC(Section) sections;
} Page;

typedef struct {
    size_t count;
    const char *one, *many;
    const char *tone; /* a class, used unless the count is 0 */
} Tile;

typedef struct {
    const char *verdict, *tone;
    const char *headline, *subline;
    Tile tiles[6]; /* up to the first without words */
} Banner;

static void open_section(Page *page, const char *id, const char *title) {
    if (page->sections.count) markup_add(&page->html, "</section>\n");
    VEC_PUSH(page->html.view->arena, &page->sections, (Section){id, title});
    markup_add(&page->html, "<section id=\"%s\"><h2>%s</h2>\n", id, title);
}

static void add_head(Markup *html, const Banner *banner) {
    markup_add(html,
               "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta name=\"generator\" content=\"jarclash " JARCLASH_VERSION "\">\n<title>%s: jarclash</title>\n",
               banner->verdict);
    if (html->view->stylesheet)
        markup_add(html, "<link rel=\"stylesheet\" href=\"%s\">\n",
                   escape_text(html->view->arena, ESCAPE_URI, html->view->stylesheet));
    else
        buffer_printf(&html->bytes, "<style>\n%s</style>\n", asset_stylesheet);
    markup_add(html, "</head><body>\n");
}

static void add_banner(Markup *html, const Banner *banner) {
    markup_add(html,
               "<header class=\"banner %s\"><h1><b class=\"verdict\">%s</b><span class=\"plain\">: "
               "</span><span>%s</span></h1>\n<p>%s</p>\n<p "
               "class=\"tiles\">",
               banner->tone, banner->verdict, banner->headline, banner->subline);
    for (const Tile *tile = banner->tiles; tile < banner->tiles + COUNT_OF(banner->tiles) && tile->one; tile++) {
        char *number = text_count(html->view->arena, tile->count, "", "");
        if (tile != banner->tiles) markup_add(html, "<span class=\"plain\"> · </span>");
        markup_add(html, "<span class=\"%s\"><b>%s</b> %s</span>\n", tile->count ? tile->tone : "", text_trim(number),
                   tile->count == 1 ? tile->one : tile->many);
    }
    markup_add(html, "</p></header>\n");
}

static void finish_page(Page *page, const Banner *banner) {
    Markup top = {page->html.view, .escape = ESCAPE_XML};
    add_head(&top, banner);
    markup_add(&top, "<nav aria-label=\"Sections\"><b class=\"brand\">jarclash</b>\n");
    VEC_EACH (section, &page->sections)
        markup_add(&top, "<span class=\"plain\">· </span><a href=\"#%s\">%s</a>\n", section->id, section->title);
    markup_add(&top, "<button type=\"button\" id=\"theme\" hidden>Light or dark</button></nav>\n<main>\n");
    add_banner(&top, banner);
    markup_finish(&top);
    if (page->sections.count) markup_add(&page->html, "</section>\n");
    markup_add(&page->html,
               "</main>\n<footer><p>Written by jarclash " JARCLASH_VERSION ".</p>\n"
               "<p class=\"plain\">This server blocks the page's own styles, as Jenkins does by default. "
               "With <code>--linked-css</code>, jarclash writes a stylesheet that it allows.</p></footer>\n");
    buffer_printf(&page->html.bytes, "<script>\n%s</script>\n</body></html>\n", asset_page_script);
    markup_finish(&page->html);
}

static void add_finding_links(Markup *html, const char *lead, const Strings *fingerprints, const char *deployment) {
    size_t links = 0;
    VEC_EACH (finding, &html->view->report->findings) {
        if (!strings_contain(fingerprints, finding->fingerprint) ||
            (deployment && !text_equal(deployment, finding->deployment)))
            continue;
        if (links++ == OPEN_FINDINGS_MAX) break;
        markup_add(html, "<p class=\"muted\">%s <a href=\"#%s\">%s</a></p>\n", lead,
                   html_finding_id(html->view, finding), finding->message);
    }
}

static void add_answers(Page *page) {
    Markup *html = &page->html;
    const Report *report = html->view->report;
    size_t shown = MINIMUM(report->explanations.count, LIST_ITEMS_MAX);
    if (shown) open_section(page, "answers", "Answers");
    for (size_t i = 0; i < shown; i++) {
        const Explanation *explanation = &report->explanations.items[i];
        markup_add(html,
                   "<article class=\"card padded\"><figure "
                   "class=\"snippet\"><figcaption>%s</figcaption><pre>%s</pre></figure>\n<p><b>%s</b></p>\n",
                   view_log_place(html->view, explanation), explanation->error, explanation->answer);
        if (explanation->culprit)
            markup_add(html, "<p>Culprit: <code>%s</code></p>\n", view_path(html->view, NULL, explanation->culprit));
        add_finding_links(html, "Cause:", &explanation->fingerprints, NULL);
        markup_add(html, "</article>\n");
    }
    html_add_left_out(html, report->explanations.count - shown, "answer", "answers");
}

static void add_audit(Page *page) {
    Markup *html = &page->html;
    open_section(page, "targets", "Targets");
    markup_add(
        html,
        "<div class=\"card padded\">" HTML_TABLE
        "<thead><tr><th>Result</th><th>Target</th><th>Runs</th><th>Errors</th><th>Warnings</th></tr></thead><tbody>\n");
    AuditRows rows = view_audit(html->view);
    VEC_EACH (row, &rows)
        markup_add(
            html,
            "<tr><td><b class=\"tag %s\">%s</b></td><td><code>%s</code></td><td>%s</td><td>%zu</td><td>%zu</td></tr>\n",
            row->fails ? "error" : "good", row->fails ? "FAIL" : "pass", row->name, row->stack,
            row->counts[SEVERITY_ERROR], row->counts[SEVERITY_WARNING]);
    markup_add(html, HTML_TABLE_END "</div>\n");
}

static void add_plan(Page *page) {
    Markup *html = &page->html;
    const Steps *plan = &html->view->report->plan;
    if (!plan->count) return;
    open_section(page, "plan", "Plan");
    markup_add(html, "<ol class=\"plan\">\n");
    VEC_EACH (step, plan) {
        const char *where = view_where(html->view, step->deployment);
        markup_add(html, "<li class=\"card padded\"><h3>%s <b class=\"tag %s\">%s</b></h3>\n", step->summary,
                   step->verified ? "good" : "warning", view_step_status(step));
        if (where) markup_add(html, "<p class=\"muted\">On <code>%s</code></p>\n", where);
        add_finding_links(html, "Cures:", &step->cures, step->deployment);
        html_add_step_body(html, step);
        markup_add(html, "</li>\n");
    }
    markup_add(html, "</ol>\n");
}

/* Hidden until the script, if it may run, brings them to life. */
static void add_filters(Markup *html) {
    markup_add(html, "<div id=\"filters\" role=\"search\" hidden><input type=\"search\" id=\"search\" "
                     "aria-label=\"Search the findings\" "
                     "placeholder=\"Search jars, classes and errors (press /)\">\n");
    for (size_t severity = SEVERITY_ERROR + 1; severity--;)
        markup_add(html, "<label><input type=\"checkbox\" value=\"%s\" checked> %ss</label>\n",
                   severity_name((Severity)severity), severity_name((Severity)severity));
    markup_add(html, "<select id=\"rule\" aria-label=\"Rule\"><option value=\"\">every rule</option></select>\n"
                     "<output id=\"shown\" aria-live=\"polite\"></output></div>\n");
}

static void add_findings(Page *page) {
    Markup *html = &page->html;
    const Report *report = html->view->report;
    if (!report->findings.count) return;
    open_section(page, "findings", "Findings");
    add_filters(html);
    size_t added = 0, opened = 0;
    bool in_notes = false;
    VEC_EACH (finding, &report->findings) {
        if (html->bytes.count > FINDINGS_BYTES_MAX) break;
        if (finding->severity == SEVERITY_NOTE && !in_notes) {
            markup_add(html,
                       "<details id=\"notes\" class=\"more\"><summary>%s: harmless copies, and flaws that libraries "
                       "ship with</summary>\n",
                       view_count(html->view, report_count(report, SEVERITY_NOTE), "note", "notes"));
            in_notes = true;
        }
        html_add_finding(html, finding, NULL, view_is_featured(html->view, finding) && opened++ < OPEN_FINDINGS_MAX);
        added++;
    }
    if (in_notes) markup_add(html, "</details>\n");
    html_add_left_out(html, report->findings.count - added, "finding", "findings");
}

static void add_for_each_deployment(Page *page, void (*add)(Markup *, const ReportedDeployment *)) {
    Markup *html = &page->html;
    const Report *report = html->view->report;
    size_t added = 0;
    VEC_EACH (deployment, &report->deployments) {
        if (html->bytes.count > PICTURES_BYTES_MAX) break;
        markup_add(html, "<div class=\"card padded\">\n");
        if (report->deployments.count > 1)
            markup_add(html, "<h3><code>%s</code> <span class=\"muted\">%s</span></h3>\n",
                       view_deployment(html->view, deployment->name), view_stack(html->view, deployment));
        add(html, deployment);
        markup_add(html, "</div>\n");
        added++;
    }
    html_add_left_out(html, report->deployments.count - added, "deployment", "deployments");
}

static void add_sentences(Page *page, const char *id, const char *title, const Strings *sentences) {
    size_t shown = MINIMUM(sentences->count, LIST_ITEMS_MAX);
    if (!shown) return;
    open_section(page, id, title);
    markup_add(&page->html, "<div class=\"card padded\"><ul>\n");
    for (size_t i = 0; i < shown; i++) markup_add(&page->html, "<li>%s</li>\n", sentences->items[i]);
    markup_add(&page->html, "</ul>\n");
    html_add_left_out(&page->html, sentences->count - shown, "line", "lines");
    markup_add(&page->html, "</div>\n");
}

static const char *headline_of(const View *view) {
    const Report *report = view->report;
    if (report->kind == REPORT_EXPLAIN)
        return report->explanations.count == 1 ? report->explanations.items->answer : view_tally(view);
    if (report->findings.count && view_is_failure(view, report->findings.items)) return report->findings.items->message;
    return report->suppressed ? "No errors beyond those already accepted"
                              : "No errors in the way these jars are combined";
}

static const char *subline_of(const View *view) {
    const Report *report = view->report;
    Strings inputs = {0};
    VEC_EACH (deployment, &report->deployments) VEC_PUSH(view->arena, &inputs, view_deployment(view, deployment->name));
    VEC_EACH (repository, &report->repositories)
        VEC_PUSH(view->arena, &inputs, view_deployment(view, repository->root));
    const char *lead = report->kind == REPORT_AUDIT && report->subject
                           ? arena_printf(view->arena, "Audit of %s against", path_name(report->subject))
                           : "Scan of";
    return arena_printf(view->arena, "%s %s%s", lead, strings_join(view->arena, &inputs, ", "), view_platform(view));
}

void html_render(const View *view) {
    const Report *report = view->report;
    Page page = {.html = {view, .escape = ESCAPE_XML}};
    add_answers(&page);
    if (report->kind == REPORT_AUDIT) add_audit(&page);
    add_plan(&page);
    add_findings(&page);
    if (report->deployments.count) {
        open_section(&page, "loaders", "Class loaders");
        markup_add(&page.html, "<p class=\"muted\">Each bar is a jar. A loader searches from left to right, and the "
                               "first copy wins.</p>\n");
        add_for_each_deployment(&page, html_add_loaders);
        open_section(&page, "overlaps", "Overlaps");
        add_for_each_deployment(&page, html_add_overlaps);
    }
    Strings notices = view_notices(view);
    add_sentences(&page, "notices", "Notices", &notices);
    add_sentences(&page, "stale", "Stale rules", &report->stale_rules);
    const char *tone = report->kind == REPORT_EXPLAIN ? "warning" : view_fails(view) ? "error" : "good";
    finish_page(&page, &(Banner){view_verdict(view),
                                 tone,
                                 headline_of(view),
                                 subline_of(view),
                                 {{report_count(report, SEVERITY_ERROR), "error", "errors", "error"},
                                  {report_count(report, SEVERITY_WARNING), "warning", "warnings", "warning"},
                                  {report_count(report, SEVERITY_NOTE), "note", "notes", ""},
                                  {report->jar_count, "jar", "jars", ""},
                                  {report->class_count, "class", "classes", ""},
                                  {report->suppressed, report->suppressed ? "suppressed" : NULL, "suppressed", ""}}});
}

static void add_diff_table(Page *page, const DiffTable *table) {
    static const char *const tones[] = {
        [STYLE_RED] = "error", [STYLE_YELLOW] = "warning", [STYLE_GREEN] = "good", [STYLE_CYAN] = "note"};
    size_t shown = MINIMUM(table->rows.count, LIST_ITEMS_MAX);
    if (!shown) return;
    open_section(page, table->id, table->title);
    markup_add(&page->html, "<div class=\"card padded\">" HTML_TABLE
                            "<thead><tr><th>Change</th><th>What</th><th>Detail</th></tr></thead><tbody>\n");
    for (const Row *row = table->rows.items; row < table->rows.items + shown; row++)
        markup_add(&page->html, "<tr><td><b class=\"tag %s\">%s</b></td><td>%s</td><td>%s</td></tr>\n",
                   tones[row->style], row->label, row->text, row->remark ? row->remark : "");
    markup_add(&page->html, HTML_TABLE_END);
    html_add_left_out(&page->html, table->rows.count - shown, "row", "rows");
    markup_add(&page->html, "</div>\n");
}

void html_render_diff(const View *view, const Diff *diff) {
    Page page = {.html = {view, .escape = ESCAPE_XML}};
    DiffTable others = {"Fixed and changed", .id = "changes"}, notes = {"Notes", .id = "minor"};
    size_t opened = 0;
    VEC_EACH (change, &diff->findings) {
        if (!change->worse || view_change_is_minor(change) || page.html.bytes.count > FINDINGS_BYTES_MAX) {
            Rows *rows = view_change_is_minor(change) ? &notes.rows : &others.rows;
            VEC_PUSH(view->arena, rows, view_change(view, change));
            continue;
        }
        if (!page.sections.count) open_section(&page, "findings", "New and worse findings");
        html_add_finding(&page.html, change->after, change,
                         change->after->severity == SEVERITY_ERROR && opened++ < OPEN_FINDINGS_MAX);
    }
    add_diff_table(&page, &others);
    DiffTables tables = view_diff_tables(view, diff);
    VEC_EACH (table, &tables) add_diff_table(&page, table);
    add_diff_table(&page, &notes);
    DiffCounts counts = diff_count(diff);
    bool fails = view_diff_fails(view, diff);
    const char *headline = fails ? diff->findings.items->after->message : "No new errors";
    finish_page(&page, &(Banner){view_diff_verdict(view, diff),
                                 fails ? "error" : "good",
                                 headline,
                                 arena_printf(view->arena, "From %s to %s", diff->before_path, diff->after_path),
                                 {{counts.worse[SEVERITY_ERROR], "new error", "new errors", "error"},
                                  {counts.worse[SEVERITY_WARNING], "new warning", "new warnings", "warning"},
                                  {counts.fixed, "fixed", "fixed", "good"},
                                  {diff->jars.count, "jar differs", "jars differ", ""},
                                  {diff->winners.count, "winner differs", "winners differ", ""}}});
}
