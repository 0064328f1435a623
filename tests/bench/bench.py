"""Times jarclash beside its baselines and peers: `bench.py JARCLASH FLOOR [SECTION...]`. docs/speed.md has the method."""
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import inputs
import parts  # inputs has put tests/deployments on the path
from timing import REPEATS, Cost, at_least, at_most, heading, measure, row, run

FORMATS = ("text", "json", "html", "sarif", "junit", "markdown", "gitlab", "script")
PIPELINE = "find \"$0\" -name '*.jar' -exec unzip -Z1 {} ';' | LC_ALL=C sort | LC_ALL=C uniq -d"
LINKAGE_CHECKER = "com.google.cloud.tools.opensource.classpath.LinkageCheckerMain"
SPARK_CLASS = "org.apache.spark.SparkContext"
LOG = """java.lang.NoSuchMethodError: org.apache.parquet.schema.Types$PrimitiveBuilder.as(\
Lorg/apache/parquet/schema/LogicalTypeAnnotation;)Lorg/apache/parquet/schema/Types$Builder;
\tat org.apache.parquet.avro.AvroSchemaConverter.convertField(AvroSchemaConverter.java:177)
"""


class Bench:
    def __init__(self, jarclash: str, floor: str, scratch: Path) -> None:
        self.jarclash, self.floor, self.scratch = jarclash, floor, scratch
        self.index = scratch / "cache/jarclash/index.db"
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")

    def cold(self, *arguments: object, repeats: int = REPEATS) -> Cost:
        return measure(self.jarclash, *arguments, before=lambda: self.index.unlink(missing_ok=True), repeats=repeats)

    def warm(self, *arguments: object, repeats: int = REPEATS) -> Cost:
        run([self.jarclash, *arguments])
        return measure(self.jarclash, *arguments, repeats=repeats)

    def spark(self) -> None:
        heading("Spark 3.5's jars/, against floor inflate")
        folder = Path(shutil.copytree(inputs.deployment("spark-3.5") / "jars", self.scratch / "spark/jars"))
        jars = sorted(folder.iterdir(), key=lambda jar: jar.stat().st_size)
        floor, libzip = measure(self.floor, "inflate", *jars), measure(self.floor, "libzip", *jars)
        row("floor inflate", floor)
        row("floor libzip", libzip)
        cold = self.cold(folder)
        row("cold scan, index written", cold, at_most(cold.seconds / floor.seconds, 1.25, "x"),
            at_most(cold.megabytes, 300, " MB"), at_most(cold.seconds / libzip.seconds, 1, "x floor libzip"))
        unchanged = self.warm(folder)
        row("unchanged", unchanged, at_most(unchanged.seconds / floor.seconds, 0.1, "x"))
        for size, jar in (("median", jars[len(jars) // 2]), ("spark-sql", next(folder.glob("spark-sql_*")))):
            replaced = measure(self.jarclash, folder, before=jar.touch)
            row(f"one jar replaced: {size}", replaced, at_most(replaced.seconds / floor.seconds, 0.3, "x"))
        extra = parts.jar("org.apache.parquet:parquet-avro:1.13.1")
        added = measure(self.jarclash, folder, before=lambda: shutil.copy(extra, folder))
        row("one jar added", added, at_most(added.seconds / floor.seconds, 0.3, "x"))

    def planning(self) -> None:
        heading("Planning, against the same cold scan with --no-plan")
        for name in ("founding", "flink-guava", "spark-hive-exec"):
            arguments = inputs.scan_arguments(name)
            without, whole = self.cold(*arguments, "--no-plan"), self.cold(*arguments)
            row(name, whole, at_most(whole.seconds / without.seconds, 1.5, "x"))

    def repository(self) -> None:
        root = inputs.large_repository()
        run([self.jarclash, root])
        heading("A large repository, against unzip -Z1 | sort | uniq -d")
        pipeline, cold = measure("sh", "-c", PIPELINE, root, repeats=2), self.cold(root, repeats=2)
        with closing(sqlite3.connect(self.index)) as index:
            jars, classes = index.execute("SELECT count(*), sum(classes) FROM jars").fetchone()
        row("the pipeline", pipeline, f"{jars:,} jars, {classes:,} classes")
        row("cold scan, index written", cold, at_least(pipeline.seconds / cold.seconds, 2, "x faster"),
            at_most(cold.megabytes, 500, " MB"))
        row("the index", None, at_most(self.index.stat().st_size / classes, 60, " bytes a class"))
        unchanged = self.warm(root)
        row("unchanged", unchanged, at_least(pipeline.seconds / unchanged.seconds, 20, "x faster"))
        version = self.warm("--version", repeats=50)
        row("--version", version)
        for query in ("org.apache.hudi.common.util.Option", "org.apache.parquet.schema.Types", SPARK_CLASS):
            which = self.warm("which", query, repeats=50)
            row(f"which {query}", which, at_most(which.seconds / version.seconds, 3, "x --version"))
        row("which SparkContext", self.warm("which", "SparkContext"), "a simple name reads every package")

    def scaling(self) -> None:
        heading("Ten times the input, against the same cold scan of one tenth")
        for kind in ("classpath", "repository"):
            for dimension in ("jars", "classes", "copies", "findings"):
                small, large = (self.cold(inputs.scaled(dimension, scale, kind == "repository"), "-o", "json", repeats=3)
                                for scale in (1, 10))
                row(f"{kind}: {dimension}", large, at_most(large.seconds / small.seconds, 12, "x time"),
                    at_most(large.megabytes / small.megabytes, 12, "x memory"))

    def commands(self) -> None:
        log, report = self.scratch / "job.log", self.scratch / "report.json"
        log.write_text(LOG)
        bundle = parts.flink_bundle("0.12.2")
        for name in ("flink-1.18", "founding", "spark-hudi"):
            heading(f"Every command and format on {name}, against its cold scan")
            home, *options = arguments = inputs.scan_arguments(name)
            cold = self.cold(*arguments, "-o", f"json={report}", repeats=2)
            row("cold scan", cold)
            works: dict[str, list[object]] = {f"unchanged, -o {form}": [*arguments, "-o", form] for form in FORMATS}
            works |= {"which": ["which", "org.apache.parquet.schema.Types$Builder", *arguments],
                      "explain": ["explain", log, *arguments], "links": ["links", *arguments],
                      "audit": ["audit", bundle, *options, "--against", home], "diff": ["diff", report, report],
                      "cache info": ["cache", "info"], "cache prune": ["cache", "prune"]}
            for work, command in works.items():
                cost = self.warm(*command, repeats=2)
                row(work, cost, f"{cost.seconds / cold.seconds:.2f}x")

    def peers(self) -> None:
        heading("Peers, on Spark 3.5's jars/")
        folder = inputs.deployment("spark-3.5") / "jars"
        jars = sorted(folder.iterdir())
        command: list[str | Path] = ["java", "-cp", parts.jar("io.github.classgraph:classgraph:4.8.200"),
                                     Path(__file__).with_name("Duplicates.java"), *jars]
        classgraph = min(float(subprocess.check_output(command)) for _ in range(REPEATS))
        which, cold = self.cold("which", SPARK_CLASS, folder), self.cold(folder)
        row("ClassGraph, without the JVM's start", None, f"{classgraph * 1000:,.0f} ms")
        row("cold which", which, at_least(classgraph / which.seconds, 3, "x faster"))
        row("unzip -Z1 | sort | uniq -d", measure("sh", "-c", PIPELINE, folder))
        row("cold scan", cold)
        classpath = parts.joined(parts.with_dependencies("com.google.cloud.tools:dependencies:1.5.15"))
        checker = measure("java", "-XX:MaxRAMPercentage=70", "-cp", classpath, LINKAGE_CHECKER,
                          "-j", ",".join(map(str, jars)), repeats=1)
        row("Linkage Checker", checker, at_least(checker.seconds / cold.seconds, 50, "x slower"),
            at_least(checker.megabytes / cold.megabytes, 30, "x the memory"))


def main() -> None:
    jarclash, floor, *wanted = sys.argv[1:]
    sections: dict[str, Callable[[Bench], None]] = {
        "spark": Bench.spark, "planning": Bench.planning, "repository": Bench.repository, "scaling": Bench.scaling,
        "commands": Bench.commands, "peers": Bench.peers}
    if unknown := set(wanted) - set(sections):
        sys.exit(f"no such section: {', '.join(sorted(unknown))}; there are {', '.join(sections)}")
    with tempfile.TemporaryDirectory(prefix="jarclash-bench-") as scratch:
        for name in wanted or sections:
            sections[name](Bench(jarclash, floor, Path(scratch)))


if __name__ == "__main__":
    main()
