#include "sample_folder.h"
#include "sample_report.h"

#include "policy/policy.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(policy, .init = folder_enter, .fini = folder_remove);

static void apply(PolicyOptions options, Report *report) {
    Error error;
    Policy *policy = policy_load(&options, &error);
    cr_assert(policy && policy_apply(policy, report, &error), "%s", error.message);
    policy_free(policy);
}

/* Writes base.json from the sample, and returns the sample as it is after a move to another folder. */
static Report baselined_sample(void) {
    Report report = sample_report("/opt/flink", "");
    apply((PolicyOptions){.write_baseline = "base.json"}, &report);
    cr_assert(report.findings.count == 0 && report.plan.count == 0 && report.suppressed == 3);
    report_free(&report);
    return sample_report("/srv/other", "");
}

static void assert_left(Report *report, size_t findings) {
    apply((PolicyOptions){.baseline = "base.json"}, report);
    cr_assert_eq(report->findings.count, findings);
    cr_assert_eq(report->suppressed, 3 - findings);
}

Test(policy, a_baseline_survives_a_move_and_a_rebuild) {
    Report report = baselined_sample();
    report.findings.items[0].failures.items[0].caller = "p.Converter$2";
    report.findings.items[0].failures.items[0].method = "renamed";
    report.findings.items[0].failures.count = 1;
    assert_left(&report, 0);
    cr_assert(report.plan.count == 0 && report.stale_rules.count == 0);
    report_free(&report);
}

Test(policy, a_baseline_does_not_depend_on_order_or_folder) {
    Report report = baselined_sample();
    Finding first = report.findings.items[0];
    ReportedFailure failure = first.failures.items[0];
    first.failures.items[0] = first.failures.items[1];
    first.failures.items[1] = failure;
    report.findings.items[0] = report.findings.items[2];
    report.findings.items[2] = first;
    apply((PolicyOptions){.write_baseline = "again.json"}, &report);
    cr_assert_str_eq(folder_read(&report.arena, "again.json"), folder_read(&report.arena, "base.json"));
    report_free(&report);
}

Test(policy, a_new_reference_under_an_old_cause_fails_and_is_shown_first) {
    Report report = baselined_sample();
    VEC_PUSH(&report.arena, &report.findings.items[0].failures,
             (ReportedFailure){"NoSuchFieldError", "p.New", "m", "p.Types#x:I", false});
    assert_left(&report, 1);
    const Finding *finding = report.findings.items;
    cr_assert(finding->failures.count == 3 && report.plan.count == 1 && report_fails(&report, FAIL_ON_ERROR));
    cr_assert_str_eq(finding->failures.items[0].caller, "p.New");
    cr_assert_str_eq(finding->failures.items[2].caller, "p.Reader");
    ASSERT_HAS(finding->details.items[0], "not the 1 broken reference listed first");
    report_free(&report);
}

Test(policy, a_raised_severity_or_a_newly_reachable_reference_is_new) {
    Report report = baselined_sample();
    report.findings.items[0].failures.items[1].reachable = true;
    report.findings.items[1].severity = SEVERITY_ERROR;
    assert_left(&report, 2);
    ASSERT_HAS(report.findings.items[1].details.items[0], "only as a warning");
    report_free(&report);
}

Test(policy, an_entry_that_no_longer_occurs_is_stale) {
    Report report = baselined_sample();
    report.findings.items[1].fingerprint = "another";
    assert_left(&report, 1);
    cr_assert_eq(report.stale_rules.count, 1);
    ASSERT_HAS(report.stale_rules.items[0], "base.json: the version-skew warning skew no longer occurs");
    report_free(&report);
}

Test(policy, a_step_that_followed_a_dropped_one_is_no_longer_verified) {
    Report report = baselined_sample();
    Step later = report.plan.items[0];
    later.cures = (Strings){0};
    VEC_PUSH(&report.arena, &later.cures, "skew");
    VEC_PUSH(&report.arena, &report.plan, later);
    report.findings.items[1].severity = SEVERITY_ERROR;
    assert_left(&report, 1);
    cr_assert(report.plan.count == 1 && !report.plan.items[0].verified);
    report_free(&report);
}

/* Returns the stale rules, joined. */
static const char *ignore(Report *report, const char *conditions) {
    folder_write(
        ".jarclash.yml",
        arena_printf(&report->arena, "\xef\xbb\xbfversion: 1\r\nignore:\r\n  - {reason: why, %s}\r\n", conditions));
    apply((PolicyOptions){0}, report);
    return strings_join(&report->arena, &report->stale_rules, "\n");
}

Test(policy, a_rule_ignores_what_meets_all_its_conditions) {
    static const struct {
        const char *conditions;
        uint32_t suppressed;
        const char *stale;
    } cases[] = {
        {"rule: shadowed-class", 1, ""},
        {"jar: hive-exec", 1, ""},
        {"jar: ['hive-*.jar', '*/lib/hudi-*'], class: 'p.T*'", 1, ""},
        {"fingerprint: skew", 1, ""},
        {"deployment: flink, expires: 9999-12-31", 3, ""},
        {"jar: [hive-exec, guava]", 0, ".jarclash.yml:3: the rule \"why\" matches nothing"},
        {"rule: shadowed-class, class: q.*", 0, ".jarclash.yml:3: the rule \"why\" matches nothing"},
        {"jar: hive-exec, expires: 2020-02-29", 0, ".jarclash.yml:3: the rule \"why\" expired on 2020-02-29"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Report report = sample_report("/opt/flink", "");
        cr_assert_str_eq(ignore(&report, cases[i].conditions), cases[i].stale);
        cr_assert_eq(report.suppressed, cases[i].suppressed, "%s", cases[i].conditions);
        cr_assert_eq(report.plan.count, report_count(&report, SEVERITY_ERROR));
        report_free(&report);
    }
}

Test(policy, an_artifact_matches_with_its_engine_version_and_in_a_repository) {
    static const struct {
        const char *conditions;
        uint32_t suppressed;
    } cases[] = {{"jar: spark-core_2.12", 1}, {"jar: spark-core_2.13", 0}, {"jar: spark", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Report report = sample_report("/opt/flink", "");
        VEC_PUSH(&report.arena, &report.findings.items[1].parties, (Party){.jar = "/m2/spark-core_2.12-3.5.5.jar"});
        ignore(&report, cases[i].conditions);
        cr_assert_eq(report.suppressed, cases[i].suppressed, "%s", cases[i].conditions);
        report_free(&report);
    }
}

Test(policy, malformed_files_are_refused_with_a_position) {
    static const struct {
        bool is_baseline;
        const char *text, *message;
    } cases[] = {
        {false, "ignore:\n  - rule: shadowed\n", "file:2:11: unknown rule \"shadowed\""},
        {false, "ignore:\n  - jar: a\n", "file:2:5: this rule has no reason"},
        {false, "ignore:\n  - reason: a\n", "would ignore everything"},
        {false, "ignore:\n  - jars: a\n", "file:2:5: unknown key \"jars\""},
        {false, "ignore:\n  - jar: *a\n", "needs quotes"},
        {false, "ignore:\n  - jar: [[[a]]]\n", "file:2:11: expected text"},
        {false, "ignore:\n  - expires: 2027-02-30\n", "expected a date"},
        {false, "ignore:\n  - reason: a\n    reason: b\n", "file:3:5: this key is given twice"},
        {false, "ignore:\n\t- jar: a\n", "file:2:1: "},
        {false, "ignore: a\n", "expected a list"},
        {false, "- jar: a\n", "file:1:1: expected `ignore:`"},
        {false, "version: 2\n", "reads version 1"},
        {false, "ignore: \xff\n", "file: byte 9: "},
        {true, "", "file:1:1: empty"},
        {true, "{\"jarclash_baseline\": 1,\n<<<<<<< HEAD", "file:2:"},
        {true, "{\"schema\": 1}", "not a jarclash baseline"},
        {true, "{\"jarclash_baseline\": 2}", "version 2"},
        {true, "{\"jarclash_baseline\": 1, \"findings\": [{\"rule\": \"a\", \"fingerprint\": \"b\"}]}",
         "at .findings[0].severity"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        folder_write("file", cases[i].text);
        PolicyOptions options =
            cases[i].is_baseline ? (PolicyOptions){.baseline = "file"} : (PolicyOptions){.config = "file"};
        cr_assert_null(policy_load(&options, &error), "%s", cases[i].text);
        ASSERT_HAS(error.message, cases[i].message);
    }
}

Test(policy, an_empty_configuration_is_fine) {
    static const char *const texts[] = {"", "# nothing yet\n", "---\n", "ignore:\n", "ignore: []\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Report report = sample_report("/opt/flink", "");
        folder_write(".jarclash.yml", texts[i]);
        apply((PolicyOptions){0}, &report);
        cr_assert_eq(report.findings.count, 3);
        report_free(&report);
    }
}
