/* How report files reach their place. */
#include "sample_folder.h"
#include "sample_report.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

TestSuite(saving, .init = folder_enter, .fini = folder_remove);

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
