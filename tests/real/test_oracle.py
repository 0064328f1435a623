"""`jarclash links` against HotSpot's own answers, on every deployment's flat classpath."""
from parts import flat_classpath, jdk, joined
from recipes import DEPLOYMENTS, deployment
from support import RealCase, jvm_truth

Row = tuple[str, ...]


def comparable(text: str) -> set[Row]:
    """Past the error's name, why a class does not load is in the JVM's own words."""
    rows = (line.split("\t") for line in text.splitlines())
    return {(kind, name, detail.split(":")[0] if kind == "Unloadable" else detail) for kind, name, detail in rows}


class Oracle(RealCase):
    def test_links_agrees_with_the_jvm(self) -> None:
        for name in DEPLOYMENTS:
            with self.subTest(name):
                jars = [jar for jar in flat_classpath(deployment(name)) if jar.suffix == ".jar"]
                truth = {row for row in comparable(jvm_truth(jars)) if row[0] != "Unchecked"}
                ours = comparable(self.jarclash("links", "--classpath", joined(jars), "--jdk", jdk(17)))
                self.assertTrue(truth)
                self.assertEqual({"missed": sorted(truth - ours)[:8], "invented": sorted(ours - truth)[:8]}, {"missed": [], "invented": []})
