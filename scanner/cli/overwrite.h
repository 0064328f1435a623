/* Keeps a slip such as `-o json=app.jar` from destroying what jarclash was asked to read. */
#ifndef JARCLASH_CLI_OVERWRITE_H
#define JARCLASH_CLI_OVERWRITE_H

#include "cli/arguments.h"

/* Fails if a report or a new baseline would replace an input, any archive or class file, or another of them. */
bool overwrite_check(const Arguments *arguments, Error *error);

#endif
