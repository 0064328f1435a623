#include "reports/markup.h"

#include <stdarg.h>
#include <string.h>

void markup_add(Markup *markup, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *conversion; (conversion = strchr(format, '%'));) {
        buffer_add(&markup->bytes, format, (size_t)(conversion - format));
        bool is_text = conversion[1] == 's';
        if (is_text)
            escape_add(&markup->bytes, markup->escape, va_arg(arguments, const char *));
        else
            buffer_printf(&markup->bytes, "%zu", va_arg(arguments, size_t));
        format = conversion + strlen(is_text ? "%s" : "%zu");
    }
    buffer_add_text(&markup->bytes, format);
    va_end(arguments);
}

void markup_add_lines(Markup *markup, const char *text) {
    Strings lines = strings_split(markup->view->arena, text, "\n");
    VEC_EACH (line, &lines) {
        if (line != lines.items) buffer_add_char(&markup->bytes, '\n');
        escape_add(&markup->bytes, ESCAPE_XML, *line);
    }
}

void markup_finish(Markup *markup) {
    fputs(buffer_text(&markup->bytes), markup->view->out);
    buffer_free(&markup->bytes);
}
