/* The plan as a shell script: a table of its operations, then assets/plan.sh, which applies or undoes them. */
#include "reports/formats.h"

#include "base/escape.h"
#include "base/text.h"
#include "reports/assets.h"

typedef VEC(Operation) Operations;

static bool takes_file(const Operation *operation) {
    return operation->kind != OPERATION_WRITE;
}

static bool changes(const Operation *operation, const char *path) {
    return text_equal(operation->to, path) || (operation->kind == OPERATION_MOVE && text_equal(operation->from, path));
}

/* The number, from 1, of the last operation before `index` that changes the path; or 0. */
static size_t last_to_change(const Operations *operations, size_t index, const char *path) {
    while (index && !changes(&operations->items[index - 1], path)) index--;
    return index;
}

static size_t next_to_fill(const Operations *operations, size_t index, const char *path) {
    while (++index < operations->count)
        if (text_equal(operations->items[index].to, path)) return index + 1;
    return 0;
}

static bool depends_on(const Operation *later, const Operation *earlier) {
    if (changes(earlier, later->to) || (takes_file(later) && changes(earlier, later->from))) return true;
    return takes_file(earlier) && changes(later, earlier->from);
}

static void write_operation(const View *view, const Operations *operations, size_t index) {
    static const char *const kinds[] = {"move", "copy", "write"};
    const Operation *operation = &operations->items[index];
    size_t maker = takes_file(operation) ? last_to_change(operations, index, operation->from) : 0;
    fprintf(view->out, "    %zu)\n        kind=%s\n        from=%s\n        to=%s\n", index + 1, kinds[operation->kind],
            escape_text(view->arena, ESCAPE_SHELL, operation->from),
            escape_text(view->arena, ESCAPE_SHELL, operation->to));
    fprintf(view->out, "        maker=%zu vacater=%zu refiller=%zu successors='", maker,
            last_to_change(operations, index, operation->to), next_to_fill(operations, index, operation->from));
    for (size_t later = index + 1; later < operations->count; later++)
        if (depends_on(&operations->items[later], operation)) fprintf(view->out, " %zu", later + 1);
    fputs("'\n        ;;\n", view->out);
}

static void write_say(const View *view, const char *indent, const char *text) {
    const char *line = arena_printf(view->arena, "%s%s", indent, escape_text(view->arena, ESCAPE_TERMINAL, text));
    fprintf(view->out, "    say %s\n", escape_text(view->arena, ESCAPE_SHELL, line));
}

static void write_notes(const View *view) {
    const Steps *plan = &view->report->plan;
    fputs("print_notes() {\n", view->out);
    VEC_EACH (step, plan) {
        if (step->operations.count) continue;
        write_say(view, "Left for you to do: ", step->summary);
        if (!step->snippets.count) continue;
        write_say(view, "  ", arena_printf(view->arena, "%s:", step->snippets.items->label));
        Strings lines = strings_split(view->arena, step->snippets.items->text, "\n");
        VEC_EACH (line, &lines) write_say(view, "    ", *line);
    }
    write_say(view, "",
              plan->count ? "Restart the JVMs that load these jars, and scan again."
                          : "The plan is empty: there is nothing to apply.");
    fputs("}\n\n", view->out);
}

void script_render(const View *view) {
    fputs("#!/bin/sh\n# A plan by jarclash. `sh FILE` applies it, and `sh FILE undo` reverts it; keep this file for "
          "that.\n"
          "# It checks before it changes anything, never deletes or overwrites your files, and is safe to run twice.\n",
          view->out);
    Operations operations = {0};
    VEC_EACH (step, &view->report->plan) {
        fprintf(view->out, "#   %td. %s (%s)\n", step - view->report->plan.items + 1,
                escape_text(view->arena, ESCAPE_TERMINAL, step->summary), view_step_status(step));
        VEC_EACH (operation, &step->operations) VEC_PUSH(view->arena, &operations, *operation);
    }
    fprintf(view->out, "set -eu\n\noperation_count=%zu\n\noperation() {\n    case $1 in\n", operations.count);
    for (size_t i = 0; i < operations.count; i++) write_operation(view, &operations, i);
    fputs("    esac\n}\n\n", view->out);
    write_notes(view);
    fputs(asset_plan_runner, view->out);
}
