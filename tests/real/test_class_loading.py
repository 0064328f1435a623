"""A running Flink cluster and a running Spark load each duplicated class from the jar that `links` names."""
import os
import re
import subprocess
import zipfile
from pathlib import Path

import cluster
from parts import add, jar, jdk, merge
from recipes import OLD_PARQUET
from support import RealCase, arguments

HERE = Path(__file__).resolve().parent
OLD_GUAVA = "com.google.guava:guava:11.0.2"
OLD_COMPRESS = "org.apache.commons:commons-compress:1.9"
OLD_HADOOP = "org.apache.hadoop:hadoop-common:2.10.1"
GUAVA_CLASS = "com.google.common.base.Preconditions"
HADOOP_CLASS = "org.apache.hadoop.conf.Configuration"
FEWEST_COMPARED = 3000
LOADED = re.compile(r"\[Loaded (\S+) from \S*/([^/\s]+\.jar)\]|\] (\S+) source: \S*/([^/\s]+\.jar)")


class Prediction:
    """The winners of `links`, by loader."""

    def __init__(self, links: str, system_jars: list[str]) -> None:
        rows = [line.split("\t") for line in links.splitlines() if line.startswith("Winner\t")]
        self.system = {row[1]: row[2] for row in rows if len(row) == 3}
        self.job = self.system | {row[1]: row[2] for row in rows if row[3:] == ["user"]}
        self.system_jars = {Path(path).name for path in system_jars}


class ClassLoading(RealCase):
    def predict(self, *given: str | Path) -> Prediction:
        loaders = self.scan(*given, "--no-plan", "--fail-on", "never")["deployments"][0]["loaders"]
        prediction = Prediction(self.jarclash("links", *given), loaders[0]["jars"])
        (self.tmp / "names").write_text("\n".join(prediction.job))
        return prediction

    def check_probe(self, prediction: Prediction, rows: Path) -> dict[str, str]:
        loaded = {name: source for name, source in (line.split("\t") for line in rows.read_text().splitlines())}
        # Flink stores every jar of a job under its hash.
        named = {name: prediction.job[name] if source.startswith("blob_") and prediction.job[name] in ("job.jar", "inner.jar") else source
                 for name, source in loaded.items()}
        self.assertGreater(len(named), FEWEST_COMPARED)
        self.assertEqual([(name, source) for name, source in named.items() if source != prediction.job[name]][:8], [])
        rows.unlink()
        return named

    def check_log(self, prediction: Prediction, log: str) -> None:
        loads = [(found[1] or found[3], found[2] or found[4]) for found in LOADED.finditer(log)]
        compared = [(name, source) for name, source in loads if name in prediction.system and source in prediction.system_jars]
        self.assertGreater(len(compared), FEWEST_COMPARED / 3)
        self.assertEqual([(name, source) for name, source in compared if source != prediction.system[name]][:8], [])

    def job(self, home: Path, java: int, main: str, *embedded: str) -> Path:
        probe = cluster.compile_job(home, java, self.tmp / "probe.jar", HERE / "Probe.java", HERE / f"{main}.java")
        merge([probe, *map(jar, embedded)], self.tmp / "job.jar")
        return self.tmp / "job.jar"

    def test_flink_under_both_resolve_orders(self) -> None:
        home = self.copy("founding-cluster")
        job = self.job(home, cluster.JAVA, "FlinkProbe", OLD_GUAVA, OLD_HADOOP)
        with zipfile.ZipFile(job, "a") as archive:
            archive.write(jar(OLD_COMPRESS), "lib/inner.jar")
        for order, guava in (("child-first", "job.jar"), ("parent-first", "hive-exec-3.1.2.jar")):
            with self.subTest(order):
                cluster.configure(home, {"classloader.resolve-order": order, "env.java.opts.taskmanager": "-verbose:class"})
                prediction = self.predict(*arguments("founding-cluster", home), job)
                with cluster.started(home):
                    self.assertIn("has finished", cluster.submit(home, job, "FlinkProbe", self.tmp / "names", self.tmp / "rows"))
                loaded = self.check_probe(prediction, self.tmp / "rows")
                self.assertEqual((loaded[GUAVA_CLASS], loaded[HADOOP_CLASS][:13]), (guava, "hadoop-common"))
                self.check_log(prediction, (home / "log/taskmanager.txt").read_text(errors="replace"))

    def test_spark_with_user_class_path_first_on_and_off(self) -> None:
        home = self.copy("spark-hudi")
        add(home / "jars", OLD_PARQUET)
        job, log = self.job(home, 17, "SparkProbe", OLD_GUAVA), self.tmp / "loaded.log"
        (home / "conf").mkdir()
        for first, guava in (("false", "guava-14.0.1.jar"), ("true", "job.jar")):
            with self.subTest(first):
                settings = {"driver.userClassPathFirst": first, "executor.userClassPathFirst": first, "jars": jar(OLD_COMPRESS),
                            "driver.extraClassPath": jar("commons-cli:commons-cli:1.2"), "ui.enabled": "false", "local.dir": self.tmp,
                            "driver.extraJavaOptions": f"-Xlog:class+load:file={log}:uptime:filecount=0"}
                (home / "conf/spark-defaults.conf").write_text("".join(f"spark.{key} {value}\n" for key, value in settings.items()))
                prediction = self.predict(*arguments("spark-hudi", home), job)
                outputs = [self.tmp / "driver", self.tmp / "executor"]
                variables = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk(17)), "SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1"}
                done = subprocess.run(["bash", home / "bin/spark-submit", "--master", "local[1]", "--class", "SparkProbe", job, self.tmp / "names", *outputs],
                                      capture_output=True, text=True, cwd=self.tmp, env=variables, timeout=cluster.JOB_SECONDS, check=False)
                self.assertEqual(done.returncode, 0, done.stderr[-3000:])
                for output in outputs:
                    self.assertEqual(self.check_probe(prediction, output)[GUAVA_CLASS], guava)
                self.check_log(prediction, log.read_text())
