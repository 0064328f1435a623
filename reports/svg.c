#include "reports/svg.h"

#include "base/files.h"

enum { NAME_CHARACTERS = 46 };

const char *svg_jar_label(Arena *arena, const char *path) {
    const char *name = escape_text(arena, ESCAPE_TERMINAL, path_name(path)), *end = name;
    uint32_t code_point;
    for (size_t i = 0; *end && i < NAME_CHARACTERS; i++) end += escape_decode(end, &code_point);
    return *end ? arena_printf(arena, "%.*s…", (int)(end - name), name) : name;
}

void svg_open(Markup *html, size_t width, size_t height, const char *label) {
    markup_add(html,
               "<div class=\"scroll\"><svg role=\"img\" aria-label=\"%s\" width=\"%zu\" height=\"%zu\" viewBox=\"0 0 "
               "%zu %zu\" "
               "font-family=\"sans-serif\" font-size=\"12\">\n",
               label, width, height, width, height);
}

void svg_add_swatch(Markup *html, const char *class_name, const char *fill, const char *legend) {
    markup_add(html,
               "<span><svg width=\"12\" height=\"12\" aria-hidden=\"true\"><rect class=\"%s\" width=\"12\" "
               "height=\"12\" rx=\"2\" fill=\"%s\"/></svg> %s</span>\n",
               class_name, fill, legend);
}
