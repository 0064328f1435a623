"""`jarclash links` against HotSpot's own answers, on every deployment's flat classpath."""
import subprocess
from pathlib import Path

from parts import flat_classpath, jdk, joined
from recipes import DEPLOYMENTS, deployment
from support import RealCase, jvm_truth

Row = tuple[str, ...]


def comparable(text: str) -> set[Row]:
    """Past the error's name, why a class does not load is in the JVM's own words."""
    rows = (line.split("\t") for line in text.splitlines())
    return {(kind, name, detail.split(":")[0] if kind == "Unloadable" else detail) for kind, name, detail in rows}


def unconfirmed(rows: set[Row], jars: list[Path]) -> set[Row]:
    command: list[str | Path] = [jdk(17) / "bin/java", "--add-exports", "java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED",
                                 "-cp", joined(jars), Path(__file__).with_name("Settle.java")]
    text = "".join("\t".join(row) + "\n" for row in rows)
    return comparable(subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout)


def disagreements(links: str, jars: list[Path]) -> dict[str, list[Row]]:
    truth, ours = comparable(jvm_truth(jars)), comparable(links)
    unchecked = {("AbstractMethodError", name) for kind, name, _ in truth if kind == "Unchecked"}
    # The oracle's loader, unlike the JVM's own, finds classes in a package of the JDK's. Settle checks these.
    hidden = {name for kind, name, detail in ours if (kind, detail) == ("Unloadable", "ClassNotFoundException")}
    missed = {row for row in truth - ours if row[0] != "Unchecked" and row[1] not in hidden}
    # It also takes an interface's own clone() for Object's, which a real call does not.
    missed -= {row for row in missed if row[0] == "IllegalAccessError" and row[2].endswith("Like#clone:()Ljava/lang/Object;")}
    # Only running the call shows that a receiver has lost its interface.
    ours -= {row for row in ours if row[0] == "IncompatibleClassChangeError" and "#" not in row[2]}
    invented = unconfirmed({row for row in ours - truth if row[:2] not in unchecked}, jars)
    return {name: sorted(rows)[:8] for name, rows in (("missed", missed), ("invented", invented)) if rows}


class Oracle(RealCase):
    maxDiff = None

    def test_links_agrees_with_the_jvm(self) -> None:
        for name in DEPLOYMENTS:
            with self.subTest(name):
                jars = [jar for jar in flat_classpath(deployment(name)) if jar.suffix == ".jar"]
                links = self.jarclash("links", "-v", "--classpath", joined(jars), "--jdk", jdk(17))
                self.assertEqual(disagreements(links, jars), {})
