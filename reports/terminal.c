#include "reports/terminal.h"

#include "base/escape.h"

enum { LABEL_WIDTH = 8, ALIGNED_TEXT_MAX = 60 };

Style terminal_severity_style(Severity severity) {
    static const Style styles[] = {STYLE_CYAN, STYLE_YELLOW, STYLE_RED};
    return styles[severity];
}

void terminal_put(const View *view, Style style, const char *text) {
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "36"};
    bool styled = view->options->color && style != STYLE_PLAIN && *text;
    if (styled) fprintf(view->out, "\033[%sm", codes[style]);
    escape_write(view->out, ESCAPE_TERMINAL, text);
    if (styled) fputs("\033[0m", view->out);
}

void terminal_line(const View *view, Style style, const char *text) {
    terminal_put(view, style, text);
    fputc('\n', view->out);
}

/* East Asian scripts and emoji. wcwidth would make the report depend on the locale. */
static bool is_wide(uint32_t c) {
    return (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xf900 && c <= 0xfaff) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300;
}

/* Once escaped. */
static size_t count_columns(const View *view, const char *text) {
    size_t width = 0;
    for (const char *at = escape_text(view->arena, ESCAPE_TERMINAL, text); *at;) {
        uint32_t code_point;
        at += escape_decode(at, &code_point);
        width += is_wide(code_point) ? 2 : 1;
    }
    return width;
}

static void put_padded(const View *view, Style style, const char *text, size_t width) {
    terminal_put(view, style, text);
    for (size_t column = count_columns(view, text); column < width; column++) fputc(' ', view->out);
}

void terminal_rows(const View *view, const Rows *rows) {
    size_t text_width = 0;
    VEC_EACH (row, rows) {
        size_t width = row->remark ? count_columns(view, row->text) : 0;
        if (width > text_width && width <= ALIGNED_TEXT_MAX) text_width = width;
    }
    VEC_EACH (row, rows) {
        fputs("  ", view->out);
        put_padded(view, row->style, row->label, LABEL_WIDTH);
        fputs("  ", view->out);
        put_padded(view, STYLE_PLAIN, row->text, row->remark ? text_width : 0);
        if (row->remark) fputs("  ", view->out);
        terminal_line(view, STYLE_DIM, row->remark ? row->remark : "");
    }
}
