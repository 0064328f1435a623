/* The page of a diff: new and worse findings as cards, and all else as tables. */
#include "reports/formats.h"

#include "reports/html_page.h"
#include "reports/view_diff.h"

static void add_diff_table(Page *page, const DiffTable *table) {
    static const char *const tones[] = {
        [STYLE_RED] = "error", [STYLE_YELLOW] = "warning", [STYLE_GREEN] = "good", [STYLE_CYAN] = "note"};
    size_t shown = MINIMUM(table->rows.count, LIST_ITEMS_MAX);
    if (!shown) return;
    page_open_section(page, table->id, table->title);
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
        if (!page.sections.count) page_open_section(&page, "findings", "New and worse findings");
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
    page_finish(&page, &(Banner){view_diff_verdict(view, diff),
                                 fails ? "error" : "good",
                                 headline,
                                 arena_printf(view->arena, "From %s to %s", diff->before_path, diff->after_path),
                                 {{counts.worse[SEVERITY_ERROR], "new error", "new errors", "error"},
                                  {counts.worse[SEVERITY_WARNING], "new warning", "new warnings", "warning"},
                                  {counts.fixed, "fixed", "fixed", "good"},
                                  {diff->jars.count, "jar differs", "jars differ", ""},
                                  {diff->winners.count, "winner differs", "winners differ", ""}}});
}
