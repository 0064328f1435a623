/* JUnit XML as Jenkins and GitLab read it. A finding that fails the build is a failed test; other warnings are passed
 * tests that carry their text. */
#include "reports/formats.h"

#include "base/hash.h"
#include "base/map.h"
#include "reports/markup.h"
#include "reports/text_finding.h"

/* GitLab refuses a file of 30 MB. */
enum { JUNIT_BYTES_MAX = 24 << 20 };

typedef struct {
    Markup xml;
    size_t tests, failures;
    Map names; /* GitLab drops a test whose name it has seen */
} Suite;

static void open_case(Suite *suite, const char *group, const char *name) {
    uint32_t number = map_tally(&suite->names, hash_mix(hash_text(group), hash_text(name)));
    markup_add(&suite->xml, "    <testcase classname=\"jarclash.%s\" name=\"%s", group, name);
    if (number > 1) markup_add(&suite->xml, " (%zu)", (size_t)number);
    markup_add(&suite->xml, "\" time=\"0\">");
    suite->tests++;
}

static void add_passed(Suite *suite, const char *group, const char *name, const char *output) {
    open_case(suite, group, name);
    markup_add(&suite->xml, "<system-out>");
    markup_add_lines(&suite->xml, output);
    markup_add(&suite->xml, "</system-out></testcase>\n");
}

static void add_failed(Suite *suite, const Finding *finding) {
    const View *view = suite->xml.view;
    const char *message = view_message(view, finding);
    open_case(suite, rule_info(finding->rule)->name, message);
    markup_add(&suite->xml, "<failure type=\"%s\" message=\"%s\">%s\n", severity_name(finding->severity), message,
               message);
    markup_add_lines(&suite->xml, text_finding_body(view, finding));
    markup_add(&suite->xml, "</failure></testcase>\n");
    suite->failures++;
}

void junit_render(const View *view) {
    Suite suite = {.xml = {view, .escape = ESCAPE_XML}};
    size_t left_out = 0;
    VEC_EACH (finding, &view->report->findings) {
        bool fails = view_is_failure(view, finding);
        if (!fails && finding->severity == SEVERITY_NOTE) continue;
        if (suite.xml.bytes.count > JUNIT_BYTES_MAX)
            left_out++;
        else if (fails)
            add_failed(&suite, finding);
        else
            add_passed(&suite, rule_info(finding->rule)->name, view_message(view, finding),
                       text_finding_body(view, finding));
    }
    AuditRows targets = view->report->kind == REPORT_AUDIT ? view_audit(view) : (AuditRows){0};
    VEC_EACH (target, &targets)
        if (!target->fails) add_passed(&suite, "audit", target->name, target->stack);
    if (left_out) add_passed(&suite, "report", "size limit", view_left_out(view, left_out, "finding", "findings"));
    /* Jenkins takes a report without tests for a broken build. */
    if (!suite.tests) add_passed(&suite, "scan", "nothing breaks", view_scope(view));

    fprintf(view->out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"jarclash\" tests=\"%zu\" failures=\"%zu\" "
            "errors=\"0\">\n"
            "  <testsuite name=\"jarclash\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\" time=\"0\">\n",
            suite.tests, suite.failures, suite.tests, suite.failures);
    markup_add(&suite.xml, "  </testsuite>\n</testsuites>\n");
    markup_finish(&suite.xml);
    map_free(&suite.names);
}
