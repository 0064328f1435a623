/* The script format, run by a real sh; and how report files are saved. */
#include "sample_folder.h"
#include "sample_report.h"

#include "base/files.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

TestSuite(script, .init = folder_enter, .fini = folder_remove);
TestSuite(saving, .init = folder_enter, .fini = folder_remove);

#define RUN(command) cr_assert_eq(folder_run(command), 0, "%s failed", command)
#define APPLY "sh fix.sh >said 2>&1"
#define UNDO "sh fix.sh undo >said 2>&1"
#define UNCHANGED "diff -r before home"

/* Paths are below home/. Keeps a copy of home/ as before/. */
static void write_script(const Operation *operations, size_t count) {
    Report report = sample_report("/unused", "");
    const char *home = path_absolute(&report.arena, "home");
    Step manual = report.plan.items[0];
    manual.summary = "edit the $(POM)";
    manual.operations.count = report.plan.items[0].operations.count = 0;
    for (size_t i = 0; i < count; i++) {
        Operation operation = {operations[i].kind, operations[i].from,
                               path_join(&report.arena, home, operations[i].to)};
        if (operation.kind != OPERATION_WRITE) operation.from = path_join(&report.arena, home, operation.from);
        VEC_PUSH(&report.arena, &report.plan.items[0].operations, operation);
    }
    VEC_PUSH(&report.arena, &report.plan, manual);
    folder_write("fix.sh", sample_render(&report, FORMAT_SCRIPT, (RenderOptions){0}));
    report_free(&report);
    RUN("cp -R home before");
}

/* A jar is replaced under its own name, another is renamed twice, and a setting is written twice. */
static void write_tangled_script(void) {
    RUN("mkdir -p home/lib && cd home && echo old >lib/a.jar && echo b >lib/b.jar && echo new >new.jar && echo mine "
        ">conf && "
        "chmod 600 conf && ln conf link");
    const Operation operations[] = {
        {OPERATION_MOVE, "lib/a.jar", "aside/deep/a.jar"},
        {OPERATION_COPY, "new.jar", "lib/a.jar"},
        {OPERATION_MOVE, "lib/b.jar", "lib/0-b.jar"},
        {OPERATION_MOVE, "lib/0-b.jar", "usrlib/b.jar"},
        {OPERATION_WRITE, "first\n", "conf"},
        {OPERATION_WRITE, "it's\tsecond\n\n", "conf"},
        {OPERATION_WRITE, "fresh\n", "etc/new.conf"},
    };
    write_script(operations, COUNT_OF(operations));
}

Test(script, applies_and_undoes_any_number_of_times) {
    write_tangled_script();
    RUN(UNDO " && " UNCHANGED);
    for (int round = 0; round < 2; round++) {
        RUN(APPLY " && grep -qF 'Left for you to do: edit the $(POM)' said");
        RUN("cd home && test \"$(cat lib/a.jar aside/deep/a.jar usrlib/b.jar etc/new.conf link | xargs)\" = 'new old b "
            "fresh mine'");
        RUN("printf \"it's\\tsecond\\n\\n\" | cmp - home/conf && ls -l home/conf | grep -q '^-rw-------'");
        RUN("rm -rf after && cp -R home after && " APPLY " && grep -q 'Already applied' said && diff -r after home");
        RUN(UNDO " && " UNCHANGED " && " UNDO " && " UNCHANGED);
    }
}

Test(script, changes_nothing_when_a_later_operation_cannot_run) {
    write_tangled_script();
    RUN("for tree in home before; do mkdir $tree/usrlib && echo precious >$tree/usrlib/b.jar; done");
    RUN("! " APPLY " && grep -q 'both at .*/lib/b.jar and' said && " UNCHANGED);
    RUN("for tree in home before; do mv $tree/usrlib/b.jar $tree/lib/0-b.jar; done");
    RUN("! " APPLY " && grep -q '0-b.jar is in the way' said && " UNCHANGED);
    RUN("rm home/lib/0-b.jar before/lib/0-b.jar home/new.jar before/new.jar");
    RUN("! " APPLY " && grep -q 'new.jar is gone' said && " UNCHANGED);
}

Test(script, finishes_a_run_that_was_cut_short) {
    write_tangled_script();
    RUN("mkdir -p home/aside/deep && mv home/lib/a.jar home/aside/deep/ && " APPLY " && grep -q new home/lib/a.jar");
}

Test(script, undo_keeps_what_the_user_did_since) {
    write_tangled_script();
    RUN(APPLY " && echo theirs >home/lib/b.jar && ! " UNDO
              " && grep -q theirs home/lib/b.jar && grep -q new home/lib/a.jar");
    RUN("rm home/lib/b.jar && echo edited >>home/conf && " UNDO
        " && grep -q mine home/conf && grep -q edited home/conf.edited-*");
}

Test(script, moves_files_of_any_name) {
    static const char name[] = "home/$(touch pwned) `x` 'q' \"*\" \\ \x1b[2J\n\xe4\xb8\xad.jar";
    RUN("mkdir home");
    folder_write(name, "jar");
    write_script(&(Operation){OPERATION_MOVE, name + strlen("home/"), "a b/plain.jar"}, 1);
    RUN(APPLY " && test -f 'home/a b/plain.jar' && ! grep -q \"$(printf '\\033')\" said fix.sh && ! test -e pwned");
    RUN(UNDO " && " UNCHANGED);
}

static bool save(Format format, RenderOptions options, const char *path, Error *error) {
    Report report = sample_report("/opt/flink", "");
    bool saved = report_save(&report, format, &options, path, error);
    report_free(&report);
    return saved;
}

Test(saving, a_failed_write_leaves_the_old_file) {
    Error error;
    folder_write("report.html", "old");
    struct rlimit usual;
    cr_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    bool saved = save(FORMAT_HTML, (RenderOptions){0}, "report.html", &error);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_not(saved);
    ASSERT_HAS(error.message, "cannot write report.html: File too large");
    RUN("test \"$(cat report.html)\" = old && test \"$(ls -A)\" = report.html");
    cr_assert_not(save(FORMAT_JSON, (RenderOptions){0}, "no/folder.json", &error));
}

Test(saving, follows_a_link_and_keeps_permissions) {
    Error error;
    RUN("mkdir real && echo old >real/a.json && chmod 600 real/a.json && ln -s real/a.json link");
    cr_assert(save(FORMAT_JSON, (RenderOptions){0}, "link", &error));
    RUN("test -L link && grep -q schema real/a.json && ls -l real/a.json | grep -q '^-rw-------'");
}

Test(saving, writes_the_stylesheet_beside_the_page) {
    Error error;
    cr_assert(save(FORMAT_HTML, (RenderOptions){.linked_stylesheet = true}, "my #1.html", &error));
    RUN("grep -q 'href=\"my%20%231.css\"' 'my #1.html' && ! grep -q '<style' 'my #1.html' && grep -q :root 'my "
        "#1.css'");
}
