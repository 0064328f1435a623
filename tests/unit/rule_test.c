#include "base/files.h"
#include "model/rule.h"

#include <criterion/criterion.h>
#include <string.h>

Test(rule, the_manual_has_every_rule_in_order) {
    Arena arena = {0};
    Error error;
    const char *rest = file_read_text(&arena, "docs/rules.md", &error);
    cr_assert_not_null(rest, "%s", error.message);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        rest = strstr(rest, arena_printf(&arena, "\n## %s\n", rule_info(rule)->name));
        cr_assert_not_null(rest, "%s", rule_info(rule)->name);
    }
    arena_free(&arena);
}
