/* What jarclash says of itself, all from the tables in cli/table.h. */
#ifndef JARCLASH_CLI_HELP_H
#define JARCLASH_CLI_HELP_H

#include "cli/table.h"

#include <stdio.h>

/* For COMMAND_SCAN, the help of the whole program. */
void help_write(Command command, FILE *out);
void help_write_manual(FILE *out);

#endif
