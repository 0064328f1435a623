#include "reports/render.h"

#include "base/files.h"
#include "base/output.h"
#include "base/text.h"
#include "reports/assets.h"
#include "reports/formats.h"
#include "reports/json.h"

static void json_render(const View *view) {
    report_json_write(view->report, view->out);
}

static void json_render_diff(const View *view, const Diff *diff) {
    diff_json_write(diff, view->out);
}

static const struct {
    const char *name;
    void (*render)(const View *view);
    void (*render_diff)(const View *view, const Diff *diff);
} formats[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {"text", text_render, text_render_diff},
    [FORMAT_JSON] = {"json", json_render, json_render_diff},
    [FORMAT_HTML] = {"html", html_render, html_render_diff},
    [FORMAT_SARIF] = {"sarif", sarif_render, NULL},
    [FORMAT_JUNIT] = {"junit", junit_render, NULL},
    [FORMAT_MARKDOWN] = {"markdown", markdown_render, markdown_render_diff},
    [FORMAT_GITLAB] = {"gitlab", gitlab_render, NULL},
    [FORMAT_SCRIPT] = {"script", script_render, NULL},
};

const char *format_name(Format format) {
    return formats[format].name;
}

bool format_named(const char *name, Format *format) {
    for (Format each = 0; each < FORMAT_COUNT; each++) {
        if (!text_equal(formats[each].name, name)) continue;
        *format = each;
        return true;
    }
    return false;
}

static bool save_stylesheet(const char *path, Error *error) {
    Output output;
    if (!output_open(&output, path, error)) return false;
    fputs(asset_stylesheet, output.stream);
    return output_close(&output, error);
}

const char *report_stylesheet_path(Arena *arena, const char *page) {
    const char *extension =
        text_ends(page, ".html") || text_ends(page, ".htm") ? strrchr(page, '.') : page + strlen(page);
    return arena_printf(arena, "%.*s.css", (int)(extension - page), page);
}

/* Of the diff if there is one, else of the report. */
static bool save(View view, const Diff *diff, Format format, const char *path, Error *error) {
    Output output;
    if (!output_open(&output, path, error)) return false;
    Arena arena = {0};
    /* A page that goes down a pipe has no folder for a stylesheet, and keeps its styles. */
    bool is_linked = format == FORMAT_HTML && view.options->linked_stylesheet && output.target;
    const char *stylesheet = is_linked ? report_stylesheet_path(&arena, path) : NULL;
    view.stylesheet = stylesheet ? path_name(stylesheet) : NULL;
    view.out = output.stream;
    view.arena = &arena;
    if (diff)
        formats[format].render_diff(&view, diff);
    else
        formats[format].render(&view);
    bool saved = output_close(&output, error) && (!stylesheet || save_stylesheet(stylesheet, error));
    arena_free(&arena);
    return saved;
}

bool report_save(const Report *report, Format format, const RenderOptions *options, const char *path, Error *error) {
    return save((View){report, .options = options}, NULL, format, path, error);
}

bool diff_save(const Diff *diff, Format format, const RenderOptions *options, const char *path, Error *error) {
    return save((View){&diff->after, .options = options}, diff, format, path, error);
}
