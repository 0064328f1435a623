#include "sample_folder.h"

#include "base/files.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

void folder_enter(void) {
    char path[] = "/tmp/jarclash-unit-XXXXXX";
    cr_assert(mkdtemp(path) && chdir(path) == 0);
}

void folder_remove(void) {
    folder_run("here=$(pwd); case $here in */jarclash-unit-*) cd / && rm -rf \"$here\" ;; esac");
}

void folder_write(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *folder_read(Arena *arena, const char *path) {
    Error error;
    return file_read_text(arena, path, &error);
}

int folder_run(const char *command) {
    int status = system(command); /* NOLINT(cert-env33-c): the shell is what is under test */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
