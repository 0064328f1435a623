/* Completion scripts for shells, from the tables in cli/table.h. */
#ifndef JARCLASH_CLI_COMPLETIONS_H
#define JARCLASH_CLI_COMPLETIONS_H

#include <stdio.h>

void completions_write_bash(FILE *out);
void completions_write_zsh(FILE *out);
void completions_write_fish(FILE *out);

#endif
