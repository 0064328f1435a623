#include "base/text.h"
#include "cli/table.h"

#include <criterion/criterion.h>

static Arena arena;
static Arguments arguments;
static Error error;

static void free_arenas(void) {
    arena_free(&arena);
    arena_free(&arguments.arena);
}

TestSuite(arguments, .fini = free_arenas);

static bool parse(const char *line) {
    arena_free(&arguments.arena);
    Strings words = strings_split(&arena, line, " ");
    return arguments_parse(&arguments, words.items, words.count, &error);
}

static const char *joined(const Strings *strings) {
    return strings_join(&arena, strings, " ");
}

Test(arguments, options_stand_anywhere_and_in_either_form) {
    cr_assert(parse("--jdk=/j -vj3 a --without x --without=y -cp c:d @cp.txt -- -b"), "%s", error.message);
    cr_assert_eq(arguments.command, COMMAND_SCAN);
    cr_assert_str_eq(arguments.scan.jdk, "/j");
    cr_assert(arguments.verbose);
    cr_assert_eq(arguments.scan.threads, 3);
    cr_assert_str_eq(joined(&arguments.scan.paths), "a -b");
    cr_assert_str_eq(joined(&arguments.scan.without), "x y");
    cr_assert_str_eq(joined(&arguments.scan.classpaths), "c:d @cp.txt");
}

Test(arguments, only_the_first_operand_can_be_a_command) {
    cr_assert(parse("--db x which diff links"));
    cr_assert_eq(arguments.command, COMMAND_WHICH);
    cr_assert_str_eq(joined(&arguments.subjects), "diff");
    cr_assert_str_eq(joined(&arguments.scan.paths), "links");
}

Test(arguments, targets_keep_their_order) {
    cr_assert(parse("audit x.jar --against a b --against c"));
    cr_assert_str_eq(joined(&arguments.scan.paths), "a b c");
    cr_assert(parse("audit --against a x.jar"));
    cr_assert_str_eq(joined(&arguments.subjects), "x.jar");
}

Test(arguments, color_takes_the_next_word_only_if_it_is_a_choice) {
    cr_assert(parse("--color lib"));
    cr_assert_eq(arguments.color, COLOR_ALWAYS);
    cr_assert(parse("--color never lib"));
    cr_assert_eq(arguments.color, COLOR_NEVER);
    cr_assert_str_eq(joined(&arguments.scan.paths), "lib");
}

Test(arguments, standard_output_comes_last_and_is_text_if_free) {
    cr_assert(parse("lib -o json -o html=a=b.html"));
    cr_assert_eq(arguments.destinations.count, 2);
    cr_assert_str_eq(arguments.destinations.items[0].path, "a=b.html");
    cr_assert_eq(arguments.destinations.items[1].format, FORMAT_JSON);
    cr_assert(parse("lib -o html=r.html"));
    cr_assert_eq(VEC_LAST(&arguments.destinations)->format, FORMAT_TEXT);
    cr_assert(parse("lib -o text=r.txt"));
    cr_assert_eq(arguments.destinations.count, 1);
}

Test(arguments, choices_match_the_values_they_stand_for) {
    const char *lines[] = {[FAIL_ON_ERROR] = "a --fail-on error",
                           [FAIL_ON_WARNING] = "a --fail-on warning",
                           [FAIL_ON_NOTE] = "a --fail-on note",
                           [FAIL_ON_NEVER] = "a --fail-on never"};
    for (unsigned i = 0; i < COUNT_OF(lines); i++) cr_assert(parse(lines[i]) && arguments.fail_on == i, "%s", lines[i]);
    Strings formats = {0};
    for (Format format = 0; format < FORMAT_COUNT; format++) VEC_PUSH(&arena, &formats, format_name(format));
    const OptionInfo *output = option_table;
    while (output->letter != 'o') output++;
    cr_assert_str_eq(output->choices, strings_join(&arena, &formats, "|"));
}

Test(arguments, every_example_parses_as_its_command) {
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        cr_assert(parse(command_table[command].example), "%s", error.message);
        cr_assert_eq(arguments.command, command);
    }
}

Test(arguments, mistakes_are_named) {
    const char *mistakes[][2] = {
        {"lib --fial-on note", "did you mean '--fail-on'?"},
        {"lib --hadoop x", "did you mean '--hadoop-classpath'?"},
        {"lib -jdk /j", "did you mean '--jdk'?"},
        {"whcih p.L", "did you mean 'which'?"},
        {"lib --fail-on warn", "did you mean 'warning'?"},
        {"lib -o jsno", "did you mean 'json'?"},
        {"cache purge", "one of info, prune, clear"},
        {"diff a b -o sarif", "one of text, json, html, markdown"},
        {"lib --jdk", "--jdk needs a value"},
        {"lib --jdk --no-cache", "--jdk needs a value"},
        {"lib --no-cache=1", "takes no value"},
        {"lib -j 0", "a whole number"},
        {"lib -j 2x", "a whole number"},
        {"lib --conf key", "KEY=VALUE"},
        {"lib -o json=", "names no file"},
        {"lib -o json -o html", "both go to standard output"},
        {"links lib --baseline b", "--baseline does not apply to links"},
        {"explain job.log", "nothing to scan"},
        {"audit x.jar", "--against"},
        {"audit x.jar lib", "unexpected 'lib'"},
        {"diff a", "two reports"},
        {"lib  other", "an argument is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        cr_assert_not(parse(mistakes[i][0]), "%s", mistakes[i][0]);
        cr_expect_not_null(strstr(error.message, mistakes[i][1]), "%s gave: %s", mistakes[i][0], error.message);
    }
}
