"""Hudi's own rules, on small stand-ins whose file names say nothing."""

import functools

from engines import EngineCase, classes
from harness import compile_java, findings, names

RULES = ("wrong-bundle", "unsupported-engine", "mixed-hudi", "table-version")


@functools.cache
def common(table_version="FIVE", argument="String"):
    return compile_java(
        f"package org.apache.hudi.common.table; public class HoodieTableMetaClient {{ public void f({argument} a) {{}} }}",
        f"package org.apache.hudi.common.table; public enum HoodieTableVersion {{ ZERO, {table_version};"
        f" public static HoodieTableVersion current() {{ return {table_version}; }} }}",
    )


def poms(version, *modules):
    return {f"META-INF/maven/org.apache.hudi/{module}/pom.properties": f"groupId=org.apache.hudi\nartifactId={module}\nversion={version}\n" for module in modules}


class Hudi(EngineCase):
    def flink_bundle(self, path, version, flink, **core):
        return self.jar(path, common(**core), poms(version, "hudi-common", "hudi-flink", f"hudi-flink{flink}.x", f"hudi-flink{flink}-bundle"))

    def spark_bundle(self, path, version, spark, scala="2.12", **core):
        adapter = classes(f"org.apache.spark.sql.adapter.Spark{spark.replace('.', '_')}Adapter")
        return self.jar(path, common(**core), adapter, poms(version, "hudi-common", f"hudi-spark_{scala}", "hudi-spark3.2plus-common"))

    def verdicts(self, *arguments):
        found = [finding for finding in self.scan(*arguments, "--no-plan")["findings"] if finding["rule"] in RULES]
        return [(finding["rule"], finding["severity"], names(finding["jars"])[0]) for finding in found]

    def test_a_spark_bundle_must_match_spark_and_scala(self):
        wrong = [("wrong-bundle", "error", "x.jar")]
        for version, spark, scala, expected in (
            ("1.0.2", "3.5", "2.12", []),
            ("0.14.1-amzn-0", "3.5", "2.12", []),
            ("7.0.0", "3.5", "2.12", []),
            ("1.0.2", "3.4", "2.12", wrong),
            ("1.0.2", "3.5", "2.13", wrong),
        ):
            self.spark_bundle("spark/jars/x.jar", version, spark, scala)
            self.assertEqual(self.verdicts(self.spark()), expected, (version, spark, scala))

    def test_a_flink_bundle_against_flink(self):
        for flink, version, built_for, expected in (
            ("1.15.1", "0.12.2", "1.15", None),
            ("1.20.1", "7.0.0", "1.20", None),
            ("1.20.1", "0.13.0", "1.16", ("unsupported-engine", "warning")),
            ("1.16.0", "0.13.0", "1.15", ("wrong-bundle", "warning")),
            ("2.1.0", "1.2.0", "1.20", ("wrong-bundle", "error")),
        ):
            self.flink_bundle(f"{flink}/lib/x.jar", version, built_for)
            self.assertEqual(self.verdicts(self.flink(flink, flink)), [(*expected, "x.jar")] if expected else [], (flink, version))

    def test_a_bundle_for_the_other_engine(self):
        self.flink_bundle("job/x.jar", "0.15.0", "1.18")
        self.assertEqual(self.verdicts(self.spark(), "job"), [("wrong-bundle", "error", "x.jar")])

    def test_every_bundle_for_another_spark_is_removed(self):
        for spark in ("3.3", "3.4", "3.5"):
            self.spark_bundle(f"spark/jars/hudi-spark{spark}-bundle_2.12-1.0.2.jar", "1.0.2", spark)
        report = self.scan(self.spark(), status=1)
        self.assertEqual(sorted((step["action"], *names([step["jar"]]), step["verified"]) for step in report["plan"]),
                         [("remove", f"hudi-spark{spark}-bundle_2.12-1.0.2.jar", True) for spark in ("3.3", "3.4")])
        for finding in findings(report, "wrong-bundle"):
            self.assertIn(finding["jars"][0], finding["exclude"])

    def test_the_bundle_to_fetch_is_of_the_nearest_release_that_has_one(self):
        for version, spark, wanted in (("1.0.2", "3.4", "1.0.2"), ("1.0.2", "3.2", "0.15.0"), ("0.12.2", "3.5", "0.15.0")):
            self.spark_bundle(f"{spark}/jars/x.jar", version, "3.3")
            (step,) = self.scan(self.spark(f"{spark}.1", home=spark), status=1)["plan"]
            self.assertEqual(step["with"], f"org.apache.hudi:hudi-spark{spark}-bundle_2.12:{wanted}")

    def test_old_flink_bundles_are_named_with_scala(self):
        for version, flink, wanted in (("0.10.1", "1.13.6", "hudi-flink-bundle_2.12"), ("0.11.1", "1.14.6", "hudi-flink1.14-bundle_2.12"), ("0.12.2", "1.15.1", "hudi-flink1.15-bundle")):
            self.spark_bundle(f"{flink}/lib/x.jar", version, "3.1")
            (step,) = self.scan(self.flink(flink, flink), status=1)["plan"]
            self.assertEqual(step["with"], f"org.apache.hudi:{wanted}:{version}")

    def test_the_older_of_two_versions_is_at_fault(self):
        self.flink_bundle("flink/lib/a.jar", "1.0.2", "1.18")
        self.flink_bundle("flink/lib/b.jar", "0.15.0", "1.18")
        self.assertEqual(self.verdicts(self.flink()), [("mixed-hudi", "error", "b.jar")])

    def test_a_thin_module_is_an_error_where_it_wins_and_differs(self):
        self.flink_bundle("flink/lib/m.jar", "0.15.0", "1.18")
        for name, argument, severity in (("a.jar", "Long", "error"), ("z.jar", "Long", "warning"), ("a.jar", "String", None)):
            thin = self.jar(f"flink/lib/{name}", common(argument=argument), poms("0.15.0", "hudi-common"))
            self.assertEqual(self.verdicts(self.flink()), [("mixed-hudi", severity, name)] if severity else [])
            thin.unlink()

    def test_bundles_that_may_and_may_not_sit_together(self):
        self.spark_bundle("spark/jars/main.jar", "0.15.0", "3.5")
        for flavour, severity in (("utilities-slim", None), ("aws", None), ("utilities", "warning"), ("hadoop-mr", "error")):
            self.jar("spark/jars/x.jar", common(argument="Long"), poms("0.15.0", "hudi-common", f"hudi-{flavour}-bundle"))
            self.assertEqual(self.verdicts(self.spark()), [("mixed-hudi", severity, "x.jar")] if severity else [], flavour)

    def test_relocated_hudi_is_not_hudi(self):
        self.flink_bundle("flink/lib/a.jar", "0.15.0", "1.18")
        self.jar("flink/lib/b.jar", classes("shaded.org.apache.hudi.common.Core"), poms("0.11.0", "hudi-common"))
        self.assertEqual(self.verdicts(self.flink()), [])

    def test_two_installs_that_write_different_table_versions(self):
        self.flink_bundle("flink/lib/f.jar", "0.15.0", "1.18", table_version="SIX")
        self.spark_bundle("spark/jars/s.jar", "7.0.0", "3.5", table_version="TEN")
        (finding,) = findings(self.scan(self.flink(), self.spark(), status=0), "table-version", "warning")
        self.assertRegex(finding["message"], "f.jar on Flink .* 6, .*s.jar on Spark .* 10")
        self.spark_bundle("spark/jars/s.jar", "0.14.1", "3.5", table_version="SIX")
        self.assertEqual(self.verdicts("flink", "spark"), [])
