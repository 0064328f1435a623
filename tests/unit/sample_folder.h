/* A folder that lasts for one test and is its working directory: `.init = folder_enter, .fini = folder_remove`. */
#ifndef JARCLASH_TESTS_SAMPLE_FOLDER_H
#define JARCLASH_TESTS_SAMPLE_FOLDER_H

#include "base/memory.h"

void folder_enter(void);
void folder_remove(void);
void folder_write(const char *path, const char *text);
/* NULL if it cannot be read. */
const char *folder_read(Arena *arena, const char *path);
/* Runs a command of sh, and returns its exit status. */
int folder_run(const char *command);

#define RUN(command) cr_assert_eq(folder_run(command), 0, "%s failed", command)

#endif
