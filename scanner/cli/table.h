/* Every command and option, once. The parser, --help, the manual page and the completions all read these tables. */
#ifndef JARCLASH_CLI_TABLE_H
#define JARCLASH_CLI_TABLE_H

#include "cli/arguments.h"

typedef struct {
    const char *name;
    const char *operands; /* as a synopsis shows them */
    const char *summary;
    const char *subject; /* the operands before the paths, for the error when they are missing */
    const char *choices; /* the words that its operand can be, separated by "|"; or NULL */
    const char *example;
    unsigned subject_count;
    unsigned formats; /* a bit for each Format that it can write */
} CommandInfo;

/* How an option's value is stored in Arguments, and completed by a shell. */
typedef enum {
    VALUE_NONE,   /* bool */
    VALUE_WORD,   /* const char *, or Strings if it repeats */
    VALUE_FILE,   /* likewise */
    VALUE_FOLDER, /* likewise */
    VALUE_CHOICE, /* unsigned: its position among the choices */
    VALUE_COUNT,  /* unsigned, from 1 */
} ValueKind;

typedef struct {
    const char *name; /* without the dashes */
    const char *placeholder;
    const char *help;
    const char *choices; /* separated by "|"; they bind only a VALUE_CHOICE. Or NULL */
    const char *implied; /* the choice that the option stands for when it has no value; or NULL */
    const char *heading; /* on the first option of each group */
    size_t offset;       /* of its field in Arguments */
    ValueKind kind;
    unsigned commands; /* a bit for each Command that takes it */
    char letter;       /* or 0 */
    bool repeats;
} OptionInfo;

typedef struct {
    const char *name, *text;
} Term;

extern const CommandInfo command_table[COMMAND_COUNT];
/* Each of these ends with an entry that has no name. */
extern const OptionInfo option_table[];
extern const Term exit_statuses[], environment_variables[];

extern const char *const program_summary;
extern const char *const program_description;

static inline bool option_applies(const OptionInfo *option, Command command) {
    return option->commands >> command & 1;
}

static inline bool command_writes(Command command, Format format) {
    return command_table[command].formats >> format & 1;
}

#endif
