"""Small stand-ins for engines' installs, and a view of the loaders in a report."""

import functools
import io
import zipfile

import harness
from harness import compile_java


@functools.cache
def classes(*names):
    """Empty public classes with these dotted names."""
    return compile_java(*(f"package {name.rpartition('.')[0]}; public class {name.rpartition('.')[2]} {{}}" for name in names))


def archive(*contents):
    """The bytes of a jar, to put inside another."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as jar:
        for files in contents:
            for name, entry in files.items():
                jar.writestr(name, entry)
    return data.getvalue()


def loaders(deployment):
    return {loader["name"]: harness.names(loader["jars"]) for loader in deployment["loaders"]}


def sources(deployment):
    return {setting["key"]: (setting["value"], setting["source"]) for setting in deployment["settings"]}


class EngineCase(harness.Case):
    def libs(self, folder, *names):
        """Jars that each hold the class p.A."""
        return [self.jar(f"{folder}/{name}", classes("p.A"), {"name.txt": name}) for name in names]

    def flink(self, version="1.18.1", home="flink", name=None, inside=None):
        marks = classes("org.apache.flink.runtime.entrypoint.ClusterEntrypoint", "org.apache.flink.client.cli.CliFrontend")
        self.jar(f"{home}/lib/{name or f'flink-dist-{version}.jar'}", marks, inside or {}, pom=f"org.apache.flink:flink-dist_2.12:{version}")
        return self.tmp / home

    def spark(self, version="3.5.5", scala="2.12", home="spark", name=None):
        self.jar(f"{home}/jars/{name or f'spark-core_{scala}-{version}.jar'}", classes("org.apache.spark.SparkContext"),
                 pom=f"org.apache.spark:spark-core_{scala}:{version}")
        return self.tmp / home

    def deployment(self, *arguments, **more):
        (only,) = self.scan(*arguments, "--no-plan", **more)["deployments"]
        return only

    def order(self, *arguments, loader="system", **more):
        return loaders(self.deployment(*arguments, **more))[loader]

    def winner(self, name, *arguments, loader=None):
        """The file that `links` says the loader takes the class from."""
        rows = [row.split("\t") for row in self.jarclash("links", *arguments, status=0).stdout.splitlines()]
        found = {tuple(row[3:]): row[2] for row in rows if row[:2] == ["Winner", name]}
        return found.get((loader,), found.get(()))

    def refusal(self, *arguments, **more):
        return self.jarclash(*arguments, status=2, **more).stderr
