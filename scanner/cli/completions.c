#include "cli/completions.h"

#include "base/escape.h"
#include "base/text.h"
#include "cli/table.h"

/* A scan needs no command word, so none is offered for it. */
enum { FIRST_NAMED_COMMAND = COMMAND_SCAN + 1 };

static const char *spaced(Arena *arena, const char *choices) {
    return text_swapped(arena, choices, '|', ' ');
}

static const char *command_names(Arena *arena) {
    Strings names = {0};
    for (size_t each = FIRST_NAMED_COMMAND; each < COMMAND_COUNT; each++)
        VEC_PUSH(arena, &names, command_table[each].name);
    return strings_join(arena, &names, " ");
}

/* The help's first clause, as one quoted word; both zsh and fish read the shell's quoting. */
static const char *brief(Arena *arena, const char *before, const char *help, const char *after) {
    return escape_text(arena, ESCAPE_SHELL,
                       arena_printf(arena, "%s%.*s%s", before, (int)strcspn(help, ";:"), help, after));
}

static void write_bash_values(Arena *arena, const OptionInfo *option, FILE *out) {
    fprintf(out, "    --%s", option->name);
    if (option->letter) fprintf(out, " | -%c", option->letter);
    if (option->choices)
        fprintf(out, ") words='%s' ;;\n", spaced(arena, option->choices));
    else if (option->kind == VALUE_FOLDER)
        fputs(") compopt -o dirnames +o default 2>/dev/null ;;\n", out);
    else
        fputs(") ;;\n", out);
}

void completions_write_bash(FILE *out) {
    Arena arena = {0};
    fputs("# bash completion for jarclash\n"
          "_jarclash() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' word\n"
          "    case $previous in\n",
          out);
    for (const OptionInfo *option = option_table; option->name; option++)
        if (option->kind != VALUE_NONE) write_bash_values(&arena, option, out);
    for (const CommandInfo *command = command_table; command < command_table + COMMAND_COUNT; command++)
        if (command->choices) fprintf(out, "    %s) words='%s' ;;\n", command->name, spaced(&arena, command->choices));
    fputs("    *)\n        if [[ $current == -* ]]; then\n            words='", out);
    for (const OptionInfo *option = option_table; option->name; option++) fprintf(out, " --%s", option->name);
    fprintf(out,
            "'\n"
            "        elif [[ $COMP_CWORD == 1 && -n $current && -z $(compgen -f -- \"$current\") ]]; then\n"
            "            words='%s'\n"
            "        fi\n"
            "        ;;\n"
            "    esac\n"
            "    COMPREPLY=()\n"
            "    for word in $words; do\n"
            "        if [[ $word == \"$current\"* ]]; then COMPREPLY+=(\"$word\"); fi\n"
            "    done\n"
            "}\n"
            "complete -o default -F _jarclash jarclash\n",
            command_names(&arena));
    arena_free(&arena);
}

static void write_zsh_option(Arena *arena, const OptionInfo *option, FILE *out) {
    const char *action = option->choices                ? arena_printf(arena, "(%s)", spaced(arena, option->choices))
                         : option->kind == VALUE_FILE   ? "_files"
                         : option->kind == VALUE_FOLDER ? "_files -/"
                                                        : " ";
    bool has_value = option->kind != VALUE_NONE;
    const char *after = has_value ? arena_printf(arena, "]:%s:%s", option->name, action) : "]";
    const char *star = option->repeats ? "*" : "";
    const char *name = arena_printf(arena, "%s--%s%s[", star, option->name, has_value ? "=" : "");
    fprintf(out, "    %s \\\n", brief(arena, name, option->help, after));
    if (!option->letter) return;
    name = arena_printf(arena, "%s-%c%s[", star, option->letter, has_value ? "+" : "");
    fprintf(out, "    %s \\\n", brief(arena, name, option->help, after));
}

void completions_write_zsh(FILE *out) {
    Arena arena = {0};
    fputs("#compdef jarclash\n\nlocal curcontext=$curcontext state state_descr line\ntypeset -A opt_args\n"
          "local -a verbs=(\n",
          out);
    for (const CommandInfo *command = command_table + FIRST_NAMED_COMMAND; command < command_table + COMMAND_COUNT;
         command++)
        fprintf(out, "    %s\n", brief(&arena, arena_printf(&arena, "%s:", command->name), command->summary, ""));
    fputs(")\n\n_arguments -C -s -S \\\n", out);
    for (const OptionInfo *option = option_table; option->name; option++) write_zsh_option(&arena, option, out);
    fputs("    '1: :->first' '*: :->rest' && return\n\ncase $state:$line[1] in\n"
          "first:*) _describe command verbs; _files ;;\n",
          out);
    for (const CommandInfo *command = command_table; command < command_table + COMMAND_COUNT; command++)
        if (command->choices)
            fprintf(out, "rest:%s) _values action %s ;;\n", command->name, spaced(&arena, command->choices));
    fputs("rest:*) _files ;;\nesac\n", out);
    arena_free(&arena);
}

static void write_fish_option(Arena *arena, const OptionInfo *option, FILE *out) {
    fprintf(out, "complete -c jarclash -l %s", option->name);
    if (option->letter) fprintf(out, " -s %c", option->letter);
    if (option->choices)
        fprintf(out, " -x -a '%s'", spaced(arena, option->choices));
    else if (option->kind == VALUE_FOLDER)
        fputs(" -x -a '(__fish_complete_directories)'", out);
    else if (option->kind != VALUE_NONE)
        fputs(option->kind == VALUE_FILE ? " -r" : " -x", out);
    fprintf(out, " -d %s\n", brief(arena, "", option->help, ""));
}

void completions_write_fish(FILE *out) {
    Arena arena = {0};
    fputs("# fish completion for jarclash\n", out);
    for (const CommandInfo *command = command_table + FIRST_NAMED_COMMAND; command < command_table + COMMAND_COUNT;
         command++) {
        fprintf(out, "complete -c jarclash -n __fish_use_subcommand -a %s -d %s\n", command->name,
                brief(&arena, "", command->summary, ""));
        if (command->choices)
            fprintf(out, "complete -c jarclash -n '__fish_seen_subcommand_from %s' -f -a '%s'\n", command->name,
                    spaced(&arena, command->choices));
    }
    for (const OptionInfo *option = option_table; option->name; option++) write_fish_option(&arena, option, out);
    arena_free(&arena);
}
