"""`explain`, on logs that a real JVM wrote."""

import gzip
import json
import subprocess
from pathlib import Path

import harness
import jvm
from harness import compile_java, names, run_java

ENTRY_POINT = "org.apache.flink.runtime.entrypoint.ClusterEntrypoint"
FOUNDING_ON_JAVA_8 = """\
java.lang.NoSuchMethodError: org.apache.parquet.schema.Types$PrimitiveBuilder.as(\
Lorg/apache/parquet/schema/LogicalTypeAnnotation;)Lorg/apache/parquet/schema/Types$PrimitiveBuilder;
\tat org.apache.parquet.avro.AvroSchemaConverter.convertField(AvroSchemaConverter.java:9)
"""

# The copy of L that loads, the copy that the caller was compiled against, and the call.
BREAKS = {
    "method": ("public class L {}", "public class L { public static int[] f(long[][] x) { return null; } }", "L.f(null);"),
    "field": ("public class L {}", "public class L { public static Object F; }", "Object o = L.F;"),
    "unstatic": ("public class L { public void f() {} }", "public class L { public static void f() {} }", "L.f();"),
    "flipped": ("public interface L {}", "public class L { public void f() {} }", "((L) null).f();"),
    "implemented": ("public class L {}", "public interface L {}", "new L() {};"),
    "extended": ("public final class L {}", "public class L {}", "new L() {};"),
    "overridden": ("public class L { public final void g() {} }", "public class L { public void g() {} }", "new L() { public void g() {} };"),
    "open": (
        "public interface L { void f(int x); static void g(L l) { l.f(1); } }",
        "public interface L { static void g(L l) {} }",
        "L.g(new L() {});",
    ),
    "made": ("public abstract class L {}", "public class L {}", "new L();"),
    "hidden": ("public class L { static void f(int x) {} }", "public class L { public static void f(int x) {} }", "L.f(1);"),
    "unseen": ("class L {}", "public class L {}", "new L();"),
    "unverified": (
        "public class L { public static class S {} public static void f(L l) {} }",
        "public class L { public static class S extends L {} public static void f(L l) {} }",
        "L.f(new L.S());",
    ),
    "lost": (
        "public interface L { void f(); class S { public void f() {} } }",
        "public interface L { void f(); class S implements L { public void f() {} } }",
        "L l = new L.S(); l.f();",
    ),
    "cast": (
        "public class L { public static class S {} }",
        "public class L { public static class S extends L {} }",
        "Object o = new L.S(); L l = (L) o;",
    ),
    "reflected": ("public class L {}", "public class L { public L(int[] x) {} }", "L.class.getConstructor(int[].class);"),
}

DRIVER = """public class Driver { public static void main(String[] names) {
    for (String name : names) {
        System.err.println("== " + name);
        try { Class.forName(name + ".app.Call").getMethod("run").invoke(null); } catch (Throwable t) { t.printStackTrace(); }
    } } }"""


class Explain(harness.Case):
    def explain(self, log, *inputs):
        return self.scan("explain", "-", *inputs, stdin=log, status=0)

    def only_answer(self, log, *inputs):
        (explanation,) = self.explain(log, *inputs)["explanations"]
        return explanation

    def test_the_founding_error_gets_its_culprit_and_a_plan_that_works(self):
        lib = self.replica()
        log = self.write("job.log", run_java(sorted(lib.iterdir()), ENTRY_POINT).stderr)
        report = self.scan("explain", log, lib, "-o", "script=fix.sh", status=0)
        (explanation,) = report["explanations"]
        self.assertEqual(explanation["culprit"], str(lib / "hive-exec-3.1.2.jar"))
        self.assertEqual(explanation["fingerprints"], [finding["fingerprint"] for finding in report["findings"]])
        self.assertIn("hive-exec-3.1.2.jar", self.jarclash("explain", log, lib, status=0).stdout)
        subprocess.run(["sh", "fix.sh"], cwd=self.tmp, check=True, capture_output=True)
        self.assertIn("synced", run_java(sorted(lib.glob("*.jar")), ENTRY_POINT, "--hive-sync").stdout)

    def test_each_kind_of_failure_is_traced_to_its_own_jar(self):
        jars, calls = [], [DRIVER]
        for name, (old, new, call) in BREAKS.items():
            jars.append(self.jar(f"{name}-old.jar", compile_java(f"package {name}.lib; {old}")))
            jars.append(self.jar(f"{name}-new.jar", compile_java(f"package {name}.lib; {new}")))
            calls.append(f"package {name}.app; import {name}.lib.L; public class Call {{ public static void run() throws Exception {{ {call} }} }}")
        jars.insert(0, self.jar("app.jar", compile_java(*calls, against=jars[1::2]), main="Driver"))
        for jdk in jvm.jdks():
            log = run_java(jars, "Driver", *BREAKS, jdk=jdk).stderr
            report = self.explain(log, *jars, "--jdk", jdk, "--no-plan")
            culprits = names(explanation["culprit"] or explanation["answer"] for explanation in report["explanations"])
            self.assertEqual(culprits, [f"{name}-old.jar" for name in BREAKS], jdk)

    def clash(self, name, reached):
        """A caller, and two copies of a class, of which the first lacks what it calls."""
        new = compile_java(f"package {name}.lib; public class L {{ public static int F; }}")
        main = "public static void main(String[] a) { run(); }" if reached else ""
        call = f"package {name}.app; public class Call {{ {main} public static void run() {{ int f = {name}.lib.L.F; }} }}"
        old = compile_java(f"package {name}.lib; public class L {{}}")
        return compile_java(call, against=[new]), self.jar(f"{name}-old.jar", old), self.jar(f"{name}-new.jar", new)

    def test_only_what_answers_the_log_is_kept_and_it_is_proven_reachable(self):
        seen, *seen_copies = self.clash("seen", reached=False)
        other, *other_copies = self.clash("other", reached=True)
        jars = [self.jar("app.jar", other, main="other.app.Call"), self.jar("tool.jar", seen), *seen_copies, *other_copies]
        self.assertEqual(names(f["winner"] for f in harness.findings(self.scan(*jars), severity="error")), ["other-old.jar"])
        report = self.explain("java.lang.NoSuchFieldError: F\n\tat seen.app.Call.run(Call.java:1)\n", *jars)
        self.assertEqual([(f["severity"], Path(f["winner"]).name) for f in report["findings"]], [("error", "seen-old.jar")])
        self.assertEqual({Path(step["jar"]).name[:4] for step in report["plan"]}, {"seen"})
        self.assertRegex(" ".join(report["notices"]), "may fail next.*other-old.jar")

    def test_an_error_that_these_jars_cannot_produce_is_said_to_be_so(self):
        lib = self.replica()
        cured = self.explain(FOUNDING_ON_JAVA_8, lib, "--without", "hive-exec")
        self.assertEqual((cured["findings"], cured["plan"], cured["explanations"][0]["culprit"]), ([], [], None))
        self.assertRegex(cured["explanations"][0]["answer"], "cannot produce.*hudi-flink1.15-bundle-0.12.2.jar, which has it")
        foreign = self.only_answer("java.lang.NoSuchMethodError: a.B.c()V\n\tat x.Job.main(Job.java:1)\n", lib)
        self.assertRegex(foreign["answer"], "cannot produce.*none of them holds a.B.*the jar that holds x.Job")

    def test_a_caller_that_was_not_given_still_gets_the_culprit(self):
        _, *copies = self.clash("seen", reached=False)
        log = "java.lang.NoSuchFieldError: Class seen.lib.L does not have member field 'int F'\n\tat x.Job.main(Job.java:1)\n"
        explanation = self.only_answer(log, *copies)
        self.assertEqual(explanation["culprit"], str(copies[0]))
        self.assertIn("seen-new.jar, which has it", explanation["answer"])

    def test_an_absent_class_is_sought_in_the_repository(self):
        lib = self.replica()
        (lib / "parquet-hadoop-bundle-1.10.0.jar").unlink()
        self.jar("m2/repository/com/acme/fs/1.0/fs-1.0.jar", compile_java("package com.acme; public class Fs {}"))
        explanation = self.only_answer("java.lang.ClassNotFoundException: Class com.acme.Fs not found\n", lib, "m2")
        self.assertIn("fs-1.0.jar", explanation["answer"])

    def test_an_absent_connector_is_sought_in_the_repository(self):
        log = "Could not find any factory for identifier 'hudi' that implements 'a.F' in the classpath."
        explanation = self.only_answer(log, self.replica(), "m2", "--without", self.tmp / "flink/lib/hudi-flink1.15-bundle-0.12.2.jar")
        self.assertRegex(explanation["answer"], "It is in .*/m2/.*hudi-flink1.15-bundle-0.12.2.jar")

    def test_an_absent_hadoop_is_the_answer_for_its_classes(self):
        lib = self.replica()
        for package, is_hadoop in (("conf", True), ("hive.conf", False), ("hbase", False)):
            absent = f"java.lang.ClassNotFoundException: org.apache.hadoop.{package}.Gone"
            self.assertEqual("HADOOP_CLASSPATH" in self.only_answer(absent, lib)["answer"], is_hadoop, package)
            called = f"java.lang.NoSuchMethodError: a.B.c()V\n\tat org.apache.hadoop.{package}.Gone.run(Gone.java:1)\n"
            self.assertEqual("give --hadoop-classpath" in self.only_answer(called, lib)["answer"], is_hadoop, package)

    def test_an_absent_class_points_at_a_jar_that_the_jvm_dropped(self):
        library = compile_java("package p; public class L {}")
        app = compile_java("public class App { public static void main(String[] a) { new p.L(); } }", against=[library])
        jars = [self.jar("app.jar", app), self.write("cut.jar", self.jar("cut.jar", library).read_bytes()[:-30])]
        self.assertEqual(self.only_answer(run_java(jars, "App").stderr, *jars)["culprit"], str(jars[1]))

    def test_a_failed_initializer_is_traced_to_the_first_error(self):
        new = compile_java("package p; public class L { public static int f() { return 1; } }")
        app = compile_java(
            "public class Holder { static int x = p.L.f(); }",
            """public class App { public static void main(String[] a) {
                try { new Holder(); } catch (Error e) { e.printStackTrace(); } new Holder(); } }""",
            against=[new],
        )
        jars = [self.jar("app.jar", app), self.jar("old.jar", compile_java("package p; public class L {}")), self.jar("new.jar", new)]
        aftermath = "java.lang.NoClassDefFoundError: Could not initialize class Holder\n"
        for log in (run_java(jars, "App").stderr + aftermath, aftermath):
            self.assertEqual(set(names(e["culprit"] for e in self.explain(log, *jars)["explanations"])), {"old.jar"})

    def test_factories_are_known_by_their_identifier(self):
        lib = self.replica()
        absent = "ValidationException: Could not find any factory for identifier '%s' that implements 'a.F' in the classpath."
        self.assertIn("No service file in these jars provides 'kafka'", self.only_answer(absent % "kafka", lib)["answer"])
        self.assertRegex(self.only_answer(absent % "hudi", lib)["answer"], "cannot produce.*hudi-flink1.15-bundle")
        twice = "Multiple factories for identifier 'hudi' that implement 'org.apache.flink.table.factories.Factory' found"
        self.assertIn("cannot produce", self.only_answer(twice, lib)["answer"])
        rival = compile_java(
            """package com.acme; public class Rival implements org.apache.flink.table.factories.Factory {
                public String factoryIdentifier() { return "hudi"; } public void write(String t, boolean s) {} }""",
            against=[lib / "flink-dist-1.15.1.jar"],
        )
        self.jar("flink/lib/rival.jar", rival, services={"org.apache.flink.table.factories.Factory": ["com.acme.Rival"]})
        self.assertEqual([f["rule"] for f in self.explain(twice, lib)["findings"]], ["ambiguous-provider"])

    def test_a_class_cast_to_itself_needs_two_loaders(self):
        lib = self.replica()
        name = "org.apache.hudi.common.table.HoodieTableMetaClient"
        log = f"java.lang.ClassCastException: {name} cannot be cast to {name}\n"
        self.assertIn("only one does", self.only_answer(log, lib)["answer"])
        job = self.jar("job.jar", compile_java("package org.apache.hudi.common.table; public class HoodieTableMetaClient {}"))
        self.assertEqual(self.only_answer(log, lib, job)["culprit"], str(job))

    def test_a_cast_of_the_jdks_own_types_is_no_clash(self):
        other = self.jar("other.jar", compile_java("class Other {}"))
        for value in ("new java.util.BitSet()", "new byte[0]"):
            app = self.jar("app.jar", compile_java(f"public class App {{ public static void main(String[] a) {{ Object o = {value}; ((Runnable) o).run(); }} }}"))
            self.assertIn("Look at the code", self.only_answer(run_java([app], "App").stderr, other)["answer"])

    def test_without_a_jdk_an_inherited_member_is_not_called_missing(self):
        jar = self.jar("l.jar", compile_java("package p; public class L extends java.util.BitSet {}"))
        log = "java.lang.NoSuchMethodError: p.L.clear()V\n"
        (explanation,) = self.scan("explain", "-", jar, stdin=log, env={"JAVA_HOME": None, "PATH": self.tmp})["explanations"]
        self.assertIsNone(explanation["culprit"])
        self.assertIn("--jdk", explanation["answer"])

    def test_preview_features_are_not_taken_for_an_old_jvm(self):
        classes = compile_java("public class App { public static void main(String[] a) {} }", release=None)
        app = self.jar("app.jar", {"App.class": classes["App.class"][:4] + b"\xff\xff" + classes["App.class"][6:]})
        self.assertEqual(run_java([app], "App", options=["--enable-preview"]).returncode, 0)
        explanation = self.explain(run_java([app], "App").stderr, app)["explanations"][-1]
        self.assertEqual(explanation["culprit"], str(app))
        self.assertIn("--enable-preview", explanation["answer"])

    def test_a_log_without_such_errors_is_answered_too(self):
        report = self.explain("INFO all is well\n", self.replica())
        self.assertEqual((report["findings"], report.get("explanations", [])), ([], []))
        self.assertIn("No linkage", " ".join(report["notices"]))

    def test_a_json_log_gives_the_same_answer(self):
        lib = self.replica()
        record = json.dumps({"level": "ERROR", "stack_trace": FOUNDING_ON_JAVA_8})
        self.assertEqual(self.only_answer(record, lib), self.only_answer(FOUNDING_ON_JAVA_8, lib))

    def test_what_is_no_log_is_refused_with_the_cause(self):
        lib = self.replica()
        self.write("job.log.gz", gzip.compress(FOUNDING_ON_JAVA_8.encode()))
        causes = {"absent.log": "No such file", "job.log.gz": "zcat", lib: "Is a directory", lib / "hive-exec-3.1.2.jar": "not a log"}
        for log, cause in causes.items():
            self.assertIn(cause, self.jarclash("explain", log, lib, status=2).stderr)
        self.assertIn("repository", self.jarclash("explain", "-", "m2", status=2).stderr)
