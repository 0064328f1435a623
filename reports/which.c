#include "reports/which.h"

#include "base/files.h"
#include "base/output.h"
#include "base/text.h"
#include "reports/json.h"
#include "reports/terminal.h"

/* Without -v. Members that someone calls come first. */
enum { DIFFERENCES_SHOWN = 40, DIFFERENCES_SHOWN_PER_MATCH = 5, CALLERS_SHOWN = 3 };

static void add_row(const View *view, Rows *rows, Row row) {
    VEC_PUSH(view->arena, rows, row);
}

static void write_heading(const View *view, const WhichClass *class) {
    static const char *const likeness[] = {"", ", identical", " with the same API", " that differ in API"};
    if (class->inherited) terminal_put(view, STYLE_PLAIN, "It inherits from ");
    terminal_put(view, STYLE_BOLD, class->name);
    terminal_line(view, class->likeness == LIKENESS_DIFFERENT_API ? STYLE_YELLOW : STYLE_PLAIN,
                  arena_printf(view->arena, ": %s%s", view_count(view, class->copies.count, "copy", "copies"),
                               likeness[class->likeness]));
}

static void add_copies(const View *view, const WhichClass *class, Rows *rows) {
    VEC_EACH (copy, &class->copies) {
        const char *label = class->variant_count > 1 ? arena_printf(view->arena, "build %u", copy->variant) : "in";
        add_row(view, rows, (Row){label, STYLE_CYAN, view_path(view, NULL, copy->jar), copy->damage});
    }
}

static void add_winners(const View *view, const WhichClass *class, Rows *rows) {
    if (class->copies.count == 1 && class->winners.count == 1 && class->winners.items[0].jar) return;
    bool several_deployments = false;
    VEC_EACH (winner, &class->winners)
        several_deployments |= !text_equal(winner->deployment, class->winners.items[0].deployment);
    VEC_EACH (winner, &class->winners) {
        const char *remark = winner->reason;
        if (class->winners.count > 1) remark = arena_printf(view->arena, "%s loader: %s", winner->loader, remark);
        if (several_deployments)
            remark = arena_printf(view->arena, "%s, %s", view_path(view, NULL, winner->deployment), remark);
        add_row(view, rows,
                (Row){"wins", winner->unstable ? STYLE_YELLOW : STYLE_GREEN,
                      winner->jar ? view_path(view, NULL, winner->jar) : "the JDK", remark});
    }
}

/* "1,3-5". */
static const char *variant_list(const View *view, const Ids *variants) {
    Buffer text = {0};
    for (size_t first = 0, last = 0; first < variants->count; first = ++last) {
        while (last + 1 < variants->count && variants->items[last + 1] == variants->items[last] + 1) last++;
        buffer_printf(&text, "%s%u", first ? "," : "", variants->items[first]);
        if (last > first) buffer_printf(&text, "%c%u", last == first + 1 ? ',' : '-', variants->items[last]);
    }
    return buffer_finish(&text, view->arena);
}

static void add_difference(const View *view, const WhichDifference *difference, Rows *rows) {
    const char *label = arena_printf(view->arena, "only %s", variant_list(view, &difference->variants));
    add_row(view, rows, (Row){label, STYLE_YELLOW, difference->declaration, NULL});
    size_t count = view_shown(view, difference->callers.count, CALLERS_SHOWN);
    for (size_t i = 0; i < count; i++) {
        const WhichCaller *caller = &difference->callers.items[i];
        add_row(
            view, rows,
            (Row){"", STYLE_PLAIN, arena_printf(view->arena, "  used by %s", caller->method), path_name(caller->jar)});
    }
    if (count < difference->callers.count)
        add_row(view, rows,
                (Row){"", STYLE_PLAIN,
                      arena_printf(view->arena, "  %s", view_more(view, difference->callers.count - count)), NULL});
}

static void add_differences(const View *view, const WhichClass *class, size_t limit, Rows *rows) {
    size_t count = view_shown(view, class->differences.count, limit), added = 0;
    for (int telling = 1; telling >= 0; telling--) {
        VEC_EACH (difference, &class->differences) {
            if (added == count || (!difference->symbol || difference->callers.count) != telling) continue;
            add_difference(view, difference, rows);
            added++;
        }
    }
    if (count < class->differences.count)
        add_row(view, rows,
                (Row){"", STYLE_PLAIN,
                      arena_printf(
                          view->arena, "and %s; -v shows them all",
                          view_count(view, class->differences.count - count, "more difference", "more differences")),
                      NULL});
}

static void write_class(View view, const WhichClass *class, size_t difference_limit) {
    Arena arena = {0};
    view.arena = &arena;
    write_heading(&view, class);
    Rows rows = {0};
    add_copies(&view, class, &rows);
    add_winners(&view, class, &rows);
    terminal_rows(&view, &rows);
    rows.count = 0;
    if (view.options->verbosity != VERBOSITY_QUIET) add_differences(&view, class, difference_limit, &rows);
    terminal_rows(&view, &rows);
    arena_free(&arena);
}

static void write_text(const WhichAnswer *answer, View view) {
    bool is_one = answer->classes.count == 1 || (answer->classes.count && VEC_LAST(&answer->classes)->inherited);
    VEC_EACH (class, &answer->classes)
        write_class(view, class, is_one ? DIFFERENCES_SHOWN : DIFFERENCES_SHOWN_PER_MATCH);
    Arena arena = {0};
    view.arena = &arena;
    if (!answer->classes.count)
        terminal_line(&view, STYLE_PLAIN, arena_printf(&arena, "No jar holds %s.", answer->query));
    arena_free(&arena);
}

bool which_save(const WhichAnswer *answer, Format format, const RenderOptions *options, const char *path,
                Error *error) {
    Output output;
    if (!output_open(&output, path, error)) return false;
    if (format == FORMAT_JSON)
        which_json_write(answer, output.stream);
    else
        write_text(answer, (View){.options = options, .out = output.stream});
    return output_close(&output, error);
}
